package org.clgauge.cl;

import java.util.function.Function;
import org.jocl.CL;

/** An OpenCL call returned an error. */
public final class ClException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int code;

  ClException(String call, int code, String detail) {
    super(call + " failed with " + CL.stringFor_errorCode(code) + " (" + code + ")" + detail);
    this.code = code;
  }

  public static void check(int code, String call) {
    if (code != CL.CL_SUCCESS) {
      throw new ClException(call, code, "");
    }
  }

  /** Makes one of the calls that return a handle and put their error code into an array. */
  public static <T> T create(String call, Function<int[], T> creation) {
    int[] code = new int[1];
    T handle = creation.apply(code);
    check(code[0], call);
    return handle;
  }

  public int code() {
    return code;
  }
}
