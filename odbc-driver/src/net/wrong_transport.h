#pragma once

#include "base/error.h"

namespace skep {

constexpr char kThriftFirstByte = '\x80';

/// Tells from the first byte of an unexpected answer which protocol the server speaks.
inline Error wrongTransport(char firstByte) {
  switch (firstByte) {
    case 'H': return linkFailure("The server speaks HTTP; set ThriftTransport=2");
    case '\x15':  // A TLS alert.
      return linkFailure("The server speaks TLS; set SSL=1");
    case '\x03':  // SASL's BAD and ERROR.
    case '\x04': return linkFailure("The server speaks SASL; set ThriftTransport=1");
    case kThriftFirstByte:
      return linkFailure("The server does not use SASL; set ThriftTransport=0");
    default: return malformedReply("it is not in HiveServer2's protocol");
  }
}

}  // namespace skep
