// HTTP by libcurl.
#include <curl/curl.h>

#include <array>
#include <exception>

#include "net/http_client.h"

namespace skep {
namespace {

/// One request in progress. An exception must not pass through libcurl, so it waits here.
struct Transfer {
  std::string_view unsent;
  HttpResponse response;
  std::exception_ptr failure;
};

size_t sendBody(char* into, size_t size, size_t count, void* state) {
  std::string_view& unsent = static_cast<Transfer*>(state)->unsent;
  const size_t sent = unsent.copy(into, size * count);
  unsent.remove_prefix(sent);
  return sent;
}

/// libcurl repeats a request whose connection died, unless it cannot rewind the body.
int refuseRewind(void* /*state*/, curl_off_t /*offset*/, int /*origin*/) {
  return CURL_SEEKFUNC_FAIL;
}

void keepBody(HttpResponse& response, std::string_view bytes) { response.body.append(bytes); }

void keepHeader(HttpResponse& response, std::string_view line) { response.addHeader(line); }

template <void (*Keep)(HttpResponse&, std::string_view)>
size_t receivePart(char* bytes, size_t size, size_t count, void* state) {
  auto& transfer = *static_cast<Transfer*>(state);
  try {
    Keep(transfer.response, {bytes, size * count});
    return size * count;
  } catch (...) {
    transfer.failure = std::current_exception();
    return 0;
  }
}

const char* adviceOn(CURLcode code) {
  switch (code) {
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY:
    case CURLE_GOT_NOTHING:
      return ". The server may not speak plain HTTP; check ThriftTransport and SSL";
    case CURLE_SSL_CONNECT_ERROR: return ". If the server does not use TLS, set SSL=0";
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE: return ". Check Host and TrustedCerts";
    default: return "";
  }
}

CURL* newCurlHandle() {
  static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  CURL* handle = initialised == CURLE_OK ? curl_easy_init() : nullptr;
  if (handle == nullptr) {
    throw linkFailure("Could not start libcurl");
  }
  return handle;
}

class CurlClient final : public HttpClient {
 public:
  explicit CurlClient(const Options& options) : curl_(newCurlHandle(), curl_easy_cleanup) {
    const std::string url =
        (options.tls ? "https://" : "http://") + options.address() + options.httpPath;
    set(CURLOPT_URL, url.c_str());
    // A proxy that the environment names for browsing must not be handed the password.
    set(CURLOPT_PROXY, "");
    set(CURLOPT_POST, 1L);
    set(CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TCP_KEEPALIVE, 1L);
    set(CURLOPT_BUFFERSIZE, 256L * 1024);
    set(CURLOPT_USERAGENT, "Skep ODBC");
    set(CURLOPT_ERRORBUFFER, message_.data());
    set(CURLOPT_READFUNCTION, &sendBody);
    set(CURLOPT_SEEKFUNCTION, &refuseRewind);
    set(CURLOPT_WRITEFUNCTION, &receivePart<keepBody>);
    set(CURLOPT_HEADERFUNCTION, &receivePart<keepHeader>);
    if (options.tls) {
      configureTls(*options.tls);
    }
  }

  HttpResponse post(const KeyValues& headers, std::string_view body,
                    const Deadline& deadline) override {
    // An empty Expect spares large requests a round trip.
    const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> lines(
        curl_slist_append(nullptr, "Expect:"), curl_slist_free_all);
    for (const auto& [name, value] : headers) {
      const std::string line = std::string(name).append(": ").append(value);
      if (lines == nullptr || curl_slist_append(lines.get(), line.c_str()) == nullptr) {
        throw std::bad_alloc();
      }
    }
    Transfer transfer{body, {}, {}};
    set(CURLOPT_HTTPHEADER, lines.get());
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.size()));
    set(CURLOPT_READDATA, &transfer);
    set(CURLOPT_WRITEDATA, &transfer);
    set(CURLOPT_HEADERDATA, &transfer);
    set(CURLOPT_TIMEOUT_MS, deadline.isSet() ? long{deadline.millisLeft()} : 0L);
    const CURLcode code = curl_easy_perform(curl_.get());
    if (transfer.failure) {
      std::rethrow_exception(transfer.failure);
    }
    if (code == CURLE_OPERATION_TIMEDOUT && deadline.isSet()) {
      throw deadline.error();
    }
    if (code == CURLE_SEND_FAIL_REWIND) {
      throw linkFailure("The server closed the connection");
    }
    if (code != CURLE_OK) {
      const char* reason = message_[0] == '\0' ? curl_easy_strerror(code) : message_.data();
      throw linkFailure(std::string(reason) + adviceOn(code));
    }
    curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &transfer.response.status);
    return std::move(transfer.response);
  }

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    if (const CURLcode code = curl_easy_setopt(curl_.get(), option, value); code != CURLE_OK) {
      throw linkFailure(std::string("libcurl refused an option: ") + curl_easy_strerror(code));
    }
  }

  void configureTls(const TlsOptions& tls) {
    set(CURLOPT_SSLVERSION,
        long{tls.requiresVersion13 ? CURL_SSLVERSION_TLSv1_3 : CURL_SSLVERSION_TLSv1_2});
    set(CURLOPT_SSL_VERIFYPEER, tls.verifiesChain ? 1L : 0L);
    set(CURLOPT_SSL_VERIFYHOST, tls.verifiesHost ? 2L : 0L);
    if (!tls.trustedCertificates.empty()) {
      set(CURLOPT_CAINFO, tls.trustedCertificates.c_str());
      set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
    if (!tls.clientCertificate.empty()) {
      set(CURLOPT_SSLCERT, tls.clientCertificate.c_str());
      set(CURLOPT_SSLKEY, tls.clientKey.c_str());
      set(CURLOPT_KEYPASSWD, tls.clientKeyPassword.c_str());
    }
  }

  std::array<char, CURL_ERROR_SIZE> message_{};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_;
};

}  // namespace

std::unique_ptr<HttpClient> newHttpClient(const Options& options) {
  return std::make_unique<CurlClient>(options);
}

}  // namespace skep
