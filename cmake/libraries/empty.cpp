// The containers, algorithms and SIMD types are all in the headers. Their libraries exist for link lines that name
// them.
