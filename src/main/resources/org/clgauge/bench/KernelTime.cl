// Out of place, so that a launch does not depend on those before it and can be checked.
kernel void saxpy(float a, global const float *x, global const float *y, global float *result,
                  ulong count) {
  size_t i = get_global_id(0);
  if (i < count) result[i] = a * x[i] + y[i];
}
