// Connects with ODBC_CONNECTION, has a long Unicode parameter sent back, and prints the user's name
// or the diagnostic.
#include <cstdio>

#include "client.h"

int main() {
  std::wstring value;
  while (value.size() < 200'000) {
    value += L"é'日本😀";
  }
  try {
    Client client;
    client.bind(1, value.c_str());
    client.query(L"SELECT current_user(), ?");
    std::puts(client.text(2) == value ? client.text<char>(1).c_str() : "The value has changed");
  } catch (const std::runtime_error& error) {
    std::puts(error.what());
  }
}
