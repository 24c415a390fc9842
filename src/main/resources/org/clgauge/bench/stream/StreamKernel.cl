// The host defines the shape, and which one kernel to compile. Every kernel starts with the same
// arguments. The token changes with each launch, so an earlier launch's output does not pass.
#define COMMON uint firstBlock, uint token, float scale
#define EACH_ITEM _Pragma("unroll 16") for (uint item = 0; item < ITEMS; item++)

typedef union {
  UINTS vector;
  uint words[WIDTH];
} Lanes;

// Which vector this work-item takes. A stride reorders the vectors and leaves none out.
size_t place(uint firstBlock, uint item) {
  size_t group = get_local_size(0), lane = get_local_id(0);
  size_t i = (firstBlock + get_group_id(0)) * group * ITEMS +
             (CONTIGUOUS ? lane * ITEMS + item : item * group + lane);
  return STRIDE == 1 ? i : i % ROWS * STRIDE + i / ROWS;
}

// A word a work-item adds traffic that is not counted, but spares a CPU the barriers and the atomic.
void report(UINTS sum, uint token, local uint *total, uint firstBlock, global uint *sums) {
  Lanes lanes = {sum};
  uint word = 0;
  for (uint lane = 0; lane < WIDTH; lane++) word += lanes.words[lane];
  size_t slot = (firstBlock + get_group_id(0)) * get_num_groups(1) + get_group_id(1);
#if SUM_PER_ITEM
  sums[slot * get_local_size(0) + get_local_id(0)] = token + word;
#else
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(total, word);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) sums[slot] = *total;
#endif
}

#ifdef READ
kernel void readStream(COMMON, global uint *sums, global const UINTS *restrict x) {
  local uint total;
  if (get_local_id(0) == 0) total = token;
  UINTS sum = 0;
  EACH_ITEM sum += x[place(firstBlock, item)];
  report(sum, token, &total, firstBlock, sums);
}
#endif

#ifdef WRITE
kernel void writeStream(COMMON, global UINTS *restrict out) {
  EACH_ITEM {
    size_t i = place(firstBlock, item);
    Lanes lanes;
#pragma unroll
    for (uint lane = 0; lane < WIDTH; lane++) lanes.words[lane] = noise(token, (ulong)i * WIDTH + lane);
    out[i] = lanes.vector;
  }
}
#endif

#ifdef COPY
kernel void copyStream(COMMON, global UINTS *restrict out, global const UINTS *restrict x) {
  EACH_ITEM out[place(firstBlock, item)] = x[place(firstBlock, item)];
}
#endif

#ifdef TRIAD
kernel void triadStream(COMMON, global FLOATS *restrict out, global const FLOATS *restrict x,
                        global const FLOATS *restrict y) {
  EACH_ITEM {
    size_t i = place(firstBlock, item);
    out[i] = x[i] + scale * y[i];
  }
}
#endif

#ifdef IMAGE
kernel void imageStream(COMMON, global uint *sums, read_only image2d_t x) {
  const sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  local uint total;
  if (get_local_id(0) == 0) total = token;
  uint4 sum = 0;
  EACH_ITEM {
    size_t i = place(firstBlock, item);
    sum += read_imageui(x, exact, (int2)((int)(i % IMAGE_WIDTH), (int)(i / IMAGE_WIDTH)));
  }
  report(sum, token, &total, firstBlock, sums);
}
#endif

#ifdef LOCAL
// In each pass the group's items read every vector of the block once, one place further on. The
// tile spreads them out: wrapped into a dense one, a small group would escape the bank conflicts.
kernel void localStream(COMMON, global uint *sums, global const UINTS *restrict x, uint passes,
                        local UINTS *tile) {
  local uint total;
  uint group = get_local_size(0), lane = get_local_id(0);
  if (lane == 0) total = token;
  tile[lane * STRIDE] = x[(firstBlock + get_group_id(0)) * group + lane];
  barrier(CLK_LOCAL_MEM_FENCE);
  UINTS sum = 0;
#pragma unroll 8
  for (uint pass = 0; pass < passes; pass++) sum += tile[((lane + pass) & (group - 1)) * STRIDE];
  report(sum, token, &total, firstBlock, sums);
}
#endif
