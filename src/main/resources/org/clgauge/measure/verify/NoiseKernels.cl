#define WORDS_PER_MIB (1u << 18)

kernel void fill(global uint *words, ulong first, uint count, uint seed) {
  size_t item = get_global_id(0);
  if (item < count) words[first + item] = noise(seed, first + item);
}

// Each MiB hands its first word to the host, which so knows that this kernel really looked.
kernel void check(global const uint *words, ulong first, uint count, float scale, uint seedX,
                  uint seedY, global uint *witnesses, global uint *mismatches) {
  size_t item = get_global_id(0);
  if (item >= count) return;
  ulong index = first + item;
  uint word = words[index];
  float expected = scale * as_float(noise(seedX, index)) + as_float(noise(seedY, index));
  if (word != as_uint(expected)) atomic_or(&mismatches[item / WORDS_PER_MIB], 1u);
  if (item % WORDS_PER_MIB == 0) witnesses[item / WORDS_PER_MIB] = word;
}
