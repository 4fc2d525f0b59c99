#include "config/options.h"

#include "outcome.h"

using namespace skep;

namespace {

Options optionsOf(const std::string& keys) {
  return Options::of(ConnectionString::parse(keys + ";Host=h"));
}

}  // namespace

TEST_CASE("braces protect a value, and the first of equal keys wins") {
  const auto keys = ConnectionString::parse(" uid = me ;;PWD={ a;}}=b };UID=other;");
  CHECK(keys.find("UID") == "me");
  CHECK(keys.find("pwd") == " a;}=b ");
  CHECK(keys.format() == "uid=me;PWD={ a;}}=b }");
}

TEST_CASE("a bad connection string is refused") {
  for (const char* keys :
       {"PWD={open", "PWD={a}b", "Port", "Port=65536", "Port=x", "Host=a/b", "SSL=maybe",
        "AuthMech=9", "AuthMech=JWT", "JWTString=t;ThriftTransport=1",
        "AuthMech=1;ThriftTransport=0", "SaslQOP=none", "http.header.X={a\r\nb}",
        "ServiceDiscoveryMode=1", "UseProxy=1"}) {
    CAPTURE(keys);
    CHECK(outcomeOf([&] { return optionsOf(keys).host; }) == "08001");
  }
}

TEST_CASE("the transport follows from the login") {
  CHECK(optionsOf("").transport == Transport::Sasl);
  CHECK(optionsOf("AuthMech=0").transport == Transport::Binary);
  CHECK(optionsOf("AuthMech=1").transport == Transport::Sasl);
  CHECK(optionsOf("JWTString=t").transport == Transport::Http);
}

TEST_CASE("the vendors' keys are understood") {
  const Options options =
      optionsOf("Server=[::1];Port=7;SSL=1;HTTPPath=a/b;SSP_x.Y=1;HiveServerType=2;Odd=1");
  CHECK(options.address() == "[::1]:7");
  CHECK((options.tls->verifiesChain && options.tls->verifiesHost));
  CHECK(options.httpPath == "/a/b");
  CHECK(options.serverSettings == KeyValues{{"x.Y", "1"}});
  CHECK(options.unknownKeys == std::vector<std::string>{"Odd"});
}
