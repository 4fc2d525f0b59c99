#pragma once

#include <memory>
#include <string_view>

#include "base/buffer.h"
#include "base/deadline.h"
#include "base/text.h"
#include "config/options.h"

namespace skep {

struct HttpResponse {
  /// Takes any line of the response's head.
  void addHeader(std::string_view line) {
    constexpr size_t kMaxHeaders = 200;
    const size_t colon = line.find(':');
    if (colon != std::string_view::npos && headers.size() < kMaxHeaders) {
      headers.emplace_back(line.substr(0, colon), trim(line.substr(colon + 1)));
    }
  }

  long status = 0;
  KeyValues headers;
  Buffer body;
};

/// Posts to one URL, over a connection that it keeps. It follows no redirect, and never sends a
/// request twice, since the first may have run.
class HttpClient {
 public:
  virtual ~HttpClient() = default;
  virtual HttpResponse post(const KeyValues& headers, std::string_view body,
                            const Deadline& deadline) = 0;
};

/// `platform/` implements it.
std::unique_ptr<HttpClient> newHttpClient(const Options& options);

}  // namespace skep
