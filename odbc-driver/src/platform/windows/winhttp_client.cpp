// HTTP by WinHTTP.
#include "base/text.h"
#include "net/http_client.h"
#include "platform/windows/certificates.h"
// This header needs Windows' types.
#include <winhttp.h>

namespace skep {
namespace {

using Internet = std::unique_ptr<void, decltype(&WinHttpCloseHandle)>;

const char* adviceOn(DWORD code) {
  switch (code) {
    case ERROR_WINHTTP_INVALID_SERVER_RESPONSE:
    case ERROR_WINHTTP_CONNECTION_ERROR:
      return ". The server may not speak this protocol; check ThriftTransport and SSL";
    case ERROR_WINHTTP_SECURE_CHANNEL_ERROR:
    case ERROR_WINHTTP_SECURE_FAILURE:
      return ". Check that Windows trusts the server's certificate, and that it names Host. If the "
             "server does not use TLS, set SSL=0";
    default: return "";
  }
}

void checkWinHttp(BOOL succeeded, const Deadline& deadline = {}) {
  if (!succeeded) {
    const DWORD code = GetLastError();
    throw deadline.isSet() && (code == ERROR_WINHTTP_TIMEOUT || deadline.hasPassed())
        ? deadline.error()
        : linkFailure(systemMessage(code) + adviceOn(code));
  }
}

Internet ownInternet(HINTERNET handle) {
  checkWinHttp(handle != nullptr);
  return {handle, WinHttpCloseHandle};
}

void setInternetOption(const Internet& handle, DWORD option, DWORD value) {
  checkWinHttp(WinHttpSetOption(handle.get(), option, &value, sizeof value));
}

void limitEachWait(const Internet& request, const Deadline& deadline) {
  const int millis = deadline.millisLeft();
  checkWinHttp(WinHttpSetTimeouts(request.get(), millis, millis, millis, millis));
  setInternetOption(request, WINHTTP_OPTION_RECEIVE_RESPONSE_TIMEOUT, millis);
}

/// WinHTTP limits each wait and not their sum, so the deadline is also checked between calls.
template <class Call, class... Arguments>
void callBefore(const Deadline& deadline, Call call, const Internet& request,
                Arguments... arguments) {
  if (deadline.hasPassed()) {
    throw deadline.error();
  }
  checkWinHttp(call(request.get(), arguments...), deadline);
}

std::wstring hostAsInUrl(const Options& options) {
  const std::string address = options.address();
  return toUtf16(address.substr(0, address.rfind(':')));
}

void readHead(const Internet& request, HttpResponse& response) {
  DWORD status = 0;
  DWORD size = sizeof status;
  checkWinHttp(WinHttpQueryHeaders(request.get(),
                                   WINHTTP_QUERY_STATUS_CODE | WINHTTP_QUERY_FLAG_NUMBER, nullptr,
                                   &status, &size, nullptr));
  response.status = static_cast<long>(status);
  // With no room, the call fails and tells the size.
  size = 0;
  WinHttpQueryHeaders(request.get(), WINHTTP_QUERY_RAW_HEADERS_CRLF, nullptr, nullptr, &size,
                      nullptr);
  std::wstring wide(size / sizeof(wchar_t), L'\0');
  checkWinHttp(WinHttpQueryHeaders(request.get(), WINHTTP_QUERY_RAW_HEADERS_CRLF, nullptr,
                                   wide.data(), &size, nullptr));
  const std::string lines = fromUtf16(wide.c_str());
  for (const std::string_view line : split(lines, '\n')) {
    response.addHeader(line);
  }
}

class WinHttpClient final : public HttpClient {
 public:
  // A proxy that the system names for browsing must not be handed the password.
  explicit WinHttpClient(const Options& options)
      : tls_(options.tls),
        path_(toUtf16(options.httpPath)),
        session_(ownInternet(
            WinHttpOpen(L"Skep ODBC", WINHTTP_ACCESS_TYPE_NO_PROXY, nullptr, nullptr, 0))),
        server_(ownInternet(
            WinHttpConnect(session_.get(), hostAsInUrl(options).c_str(), options.port, 0))) {
    if (tls_) {
      configureTls(*tls_);
    }
  }

  HttpResponse post(const KeyValues& headers, std::string_view body,
                    const Deadline& deadline) override {
    std::string lines;
    for (const auto& [name, value] : headers) {
      lines.append(name).append(": ").append(value).append("\r\n");
    }
    const std::wstring head = toUtf16(lines);
    const Internet request = newRequest();
    limitEachWait(request, deadline);
    const auto size = static_cast<DWORD>(body.size());
    callBefore(deadline, WinHttpSendRequest, request, head.c_str(), head.size(), nullptr, 0, size,
               0);
    // WinHTTP may repeat a request whose body it was given above, but not one that is written.
    DWORD count = 0;
    for (DWORD at = 0; at < size; at += count) {
      callBefore(deadline, WinHttpWriteData, request, body.data() + at, size - at, &count);
    }
    callBefore(deadline, WinHttpReceiveResponse, request, nullptr);
    HttpResponse response;
    readHead(request, response);
    constexpr DWORD kReadSize = 64 * 1024;
    do {
      callBefore(deadline, WinHttpReadData, request, response.body.prepare(kReadSize), kReadSize,
                 &count);
      response.body.commit(count);
    } while (count > 0);
    return response;
  }

 private:
  void configureTls(const TlsOptions& tls) {
    refuseClientCertificate(tls);
    // WinHTTP takes no other roots, and a check afterwards would come after the password has left.
    if (tls.verifiesChain && !tls.trustedCertificates.empty()) {
      throw linkFailure(
          "Over HTTP, Windows trusts only its own store, and not TrustedCerts. Import the "
          "certificate into the store, and set UseSystemTrustStore=1");
    }
    DWORD versions = WINHTTP_FLAG_SECURE_PROTOCOL_TLS1_3 |
                     (tls.requiresVersion13 ? 0 : WINHTTP_FLAG_SECURE_PROTOCOL_TLS1_2);
    // Windows 10 has no TLS 1.3, and may refuse its flag.
    if (!WinHttpSetOption(session_.get(), WINHTTP_OPTION_SECURE_PROTOCOLS, &versions,
                          sizeof versions)) {
      checkWinHttp(!tls.requiresVersion13);
      setInternetOption(session_, WINHTTP_OPTION_SECURE_PROTOCOLS,
                        WINHTTP_FLAG_SECURE_PROTOCOL_TLS1_2);
    }
  }

  Internet newRequest() const {
    Internet request =
        ownInternet(WinHttpOpenRequest(server_.get(), L"POST", path_.c_str(), nullptr, nullptr,
                                       nullptr, tls_ ? WINHTTP_FLAG_SECURE : 0));
    setInternetOption(
        request, WINHTTP_OPTION_DISABLE_FEATURE,
        WINHTTP_DISABLE_COOKIES | WINHTTP_DISABLE_REDIRECTS | WINHTTP_DISABLE_AUTHENTICATION);
    if (tls_) {
      setInternetOption(request, WINHTTP_OPTION_SECURITY_FLAGS, waivedChecks(*tls_));
    }
    return request;
  }

  std::optional<TlsOptions> tls_;
  std::wstring path_;
  Internet session_;
  Internet server_;
};

}  // namespace

std::unique_ptr<HttpClient> newHttpClient(const Options& options) {
  return std::make_unique<WinHttpClient>(options);
}

}  // namespace skep
