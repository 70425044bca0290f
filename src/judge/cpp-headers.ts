const STANDARD_HEADERS = `algorithm array bitset cassert cctype cfloat chrono cinttypes climits cmath
  complex cstdint cstdio cstdlib cstring ctime deque forward_list fstream functional iomanip iostream
  iterator limits list map memory numeric optional queue random regex set sstream stack stdexcept
  string string_view tuple type_traits unordered_map unordered_set utility valarray variant vector`;

/** Stands in for `<bits/stdc++.h>`, which the automarker's g++ has and Apple's compiler has not. */
export const EVERYTHING_HEADER = STANDARD_HEADERS.split(/\s+/)
  .map((name) => `#include <${name}>\n`)
  .join('');
