kernel void spin(global uint *output, uint seed, uint steps, uint multiplier, uint increment) {
  uint state = seed + (uint)get_global_id(0);
  for (uint step = 0; step < steps; step++) state = state * multiplier + increment;
  output[get_global_id(0)] = state;
}
