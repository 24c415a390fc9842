// Two ways to add up an array. Both give one total, so any group size can be checked against any other.

uint own_share(global const uint *values, uint count) {
  uint sum = 0;
  for (uint i = get_global_id(0); i < count; i += get_global_size(0)) sum += values[i];
  return sum;
}

// Every work-item adds its share to the total.
kernel void atomics(global const uint *values, uint count, local uint *sums, global uint *total) {
  atomic_add(total, own_share(values, count));
}

// Each group adds up its shares in local memory first. Its size must be a power of two.
kernel void tree(global const uint *values, uint count, local uint *sums, global uint *total) {
  uint me = get_local_id(0);
  sums[me] = own_share(values, count);
  for (uint reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < reach) sums[me] += sums[me + reach];
  }
  if (me == 0) atomic_add(total, sums[0]);
}
