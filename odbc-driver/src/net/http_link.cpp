#include "net/http_link.h"

#include "net/http_client.h"
#include "net/security_context.h"

namespace skep {
namespace {

constexpr long kHttpOk = 200;
constexpr long kHttpUnauthorized = 401;
constexpr long kHttpForbidden = 403;
constexpr long kHttpNotFound = 404;

Error httpFailure(const HttpResponse& response) {
  constexpr size_t kQuotedSize = 200;
  std::string message = "HTTP status " + std::to_string(response.status);
  const std::string_view body = trim(response.body.view());
  if (!body.empty() && !body.starts_with('<')) {
    message.append(": ").append(body.substr(0, std::min(kQuotedSize, body.find('\n'))));
  }
  if (response.status == kHttpUnauthorized || response.status == kHttpForbidden) {
    return {"28000", "The server refused the login with " + message};
  }
  return linkFailure(message + (response.status == kHttpNotFound ? ". Check HTTPPath" : ""));
}

class HttpLink final : public Link {
 public:
  HttpLink(const Options& options, CookieJar& cookies)
      : options_(options), cookies_(cookies), client_(newHttpClient(options)) {}

  Buffer exchange(std::string_view request, const Deadline& deadline) override {
    // The login cookie spares the server a check of the credentials, until it expires.
    const bool hasLoginCookie = contains(cookies_.header(), "hive.server2.auth=");
    HttpResponse response = post(request, hasLoginCookie ? "" : authorization(), deadline);
    if (hasLoginCookie && response.status == kHttpUnauthorized) {
      response = post(request, authorization(), deadline);
    }
    if (response.status != kHttpOk) {
      throw httpFailure(response);
    }
    return std::move(response.body);
  }

  void readMore(Buffer& /*reply*/, const Deadline& /*deadline*/) override { throw cutReply(); }

  /// An HTTP session outlives its connections.
  bool isBroken() override { return false; }

 private:
  std::string authorization() const {
    if (options_.login == Login::Kerberos) {
      const auto context = newSecurityContext(options_.kerberos, Mechanism::Spnego);
      return "Negotiate " + toBase64(context->step({}));
    }
    if (options_.login == Login::Token) {
      return "Bearer " + options_.token;
    }
    return "Basic " + toBase64(options_.user + ":" + options_.password);
  }

  HttpResponse post(std::string_view request, const std::string& authorization,
                    const Deadline& deadline) {
    // Servers that filter forged requests look for the last two.
    KeyValues headers = {{"Content-Type", "application/x-thrift"},
                         {"Accept", "application/x-thrift"},
                         {"X-XSRF-HEADER", "true"},
                         {"X-CSRF-TOKEN", "true"}};
    headers.insert(headers.end(), options_.httpHeaders.begin(), options_.httpHeaders.end());
    if (!authorization.empty()) {
      headers.emplace_back("Authorization", authorization);
    }
    if (const std::string cookies = cookies_.header(); !cookies.empty()) {
      headers.emplace_back("Cookie", cookies);
    }
    HttpResponse response = client_->post(headers, request, deadline);
    for (const auto& [name, value] : response.headers) {
      if (equalsIgnoringCase(name, "Set-Cookie")) {
        cookies_.keep(value);
      }
    }
    return response;
  }

  const Options& options_;
  CookieJar& cookies_;
  std::unique_ptr<HttpClient> client_;
};

}  // namespace

std::unique_ptr<Link> openHttpLink(const Options& options, CookieJar& cookies) {
  return std::make_unique<HttpLink>(options, cookies);
}

}  // namespace skep
