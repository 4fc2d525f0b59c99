#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "base/text.h"
#include "config/connection_string.h"

namespace skep {

/// The cookies of one session, which all its links share, since load balancers route by them. They
/// only ever go back to the URL that set them, so their attributes do not matter.
class CookieJar {
 public:
  void keep(std::string_view setCookie) {
    const std::string_view cookie = setCookie.substr(0, setCookie.find(';'));
    const size_t equals = cookie.find('=');
    if (equals != std::string_view::npos) {
      const std::string_view name = trim(cookie.substr(0, equals));
      const std::lock_guard lock(mutex_);
      std::erase_if(cookies_, [&](const auto& old) { return old.first == name; });
      cookies_.emplace_back(name, trim(cookie.substr(equals + 1)));
    }
  }

  /// The value of the Cookie header, or nothing.
  std::string header() {
    const std::lock_guard lock(mutex_);
    std::string text;
    for (const auto& [name, value] : cookies_) {
      text.append(text.empty() ? "" : "; ").append(name).append("=").append(value);
    }
    return text;
  }

 private:
  std::mutex mutex_;
  KeyValues cookies_;
};

}  // namespace skep
