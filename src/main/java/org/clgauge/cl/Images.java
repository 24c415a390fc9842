package org.clgauge.cl;

import org.jocl.CL;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;
import org.jocl.cl_mem;

/** Two-dimensional images with four 32-bit words a pixel. */
public final class Images {
  private Images() {}

  public static Buffer copyOf(Context context, Queue queue, Buffer words, long width, long height) {
    cl_image_format format = new cl_image_format();
    format.image_channel_order = CL.CL_RGBA;
    format.image_channel_data_type = CL.CL_UNSIGNED_INT32;
    cl_image_desc shape = new cl_image_desc();
    shape.image_type = CL.CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = width;
    shape.image_height = height;
    cl_mem image =
        ClException.create(
            "clCreateImage",
            code ->
                CL.clCreateImage(context.handle(), CL.CL_MEM_READ_ONLY, format, shape, null, code));
    long[] region = {width, height, 1};
    ClException.check(
        CL.clEnqueueCopyBufferToImage(
            queue.handle(), words.handle(), image, 0, new long[3], region, 0, null, null),
        "clEnqueueCopyBufferToImage");
    queue.finish();
    return new Buffer(image, words.bytes());
  }
}
