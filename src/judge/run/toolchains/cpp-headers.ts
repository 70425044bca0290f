const STANDARD_HEADERS = `algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv cfloat
  charconv chrono cinttypes climits clocale cmath compare complex concepts condition_variable csetjmp
  csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype deque exception format
  forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator
  latch limits list locale map memory mutex new numbers numeric optional ostream queue random ranges
  ratio regex scoped_allocator semaphore set shared_mutex source_location span sstream stack stdexcept
  streambuf string string_view system_error thread tuple type_traits typeindex typeinfo unordered_map
  unordered_set utility valarray variant vector version`;

/**
 * Stands in for `<bits/stdc++.h>`, which the automarker's g++ has and Apple's compiler has not. It
 * leaves out `<filesystem>`, which MinGW 8 cannot compile.
 */
export const EVERYTHING_HEADER = STANDARD_HEADERS.split(/\s+/)
  .map((name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`)
  .join('');
