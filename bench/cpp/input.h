#pragma once
#include <cstdio>
#include <string>
#include <string_view>

// Reads all of standard input at once, and hands it out word by word without copying.
class Input {
  std::string text;
  size_t at = 0;

 public:
  Input() {
    std::fseek(stdin, 0, SEEK_END);
    text.resize(std::ftell(stdin));
    std::rewind(stdin);
    text.resize(std::fread(text.data(), 1, text.size(), stdin));
  }

  std::string_view word() {
    while (at < text.size() && text[at] <= ' ') at++;
    size_t start = at;
    while (text[at] > ' ') at++;
    return {text.data() + start, at - start};
  }

  int number() {
    int value = 0;
    for (char digit : word()) value = value * 10 + digit - '0';
    return value;
  }
};
