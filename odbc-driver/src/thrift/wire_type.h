#pragma once

#include <cstdint>

namespace skep {

/// The type tags of Thrift's binary protocol.
enum class WireType : uint8_t {
  Stop = 0,
  Bool = 2,
  Byte = 3,
  Double = 4,
  I16 = 6,
  I32 = 8,
  I64 = 10,
  String = 11,
  Struct = 12,
  Map = 13,
  Set = 14,
  List = 15,
};

/// The first word of a message: the protocol's version, and the kind of message.
constexpr uint32_t kCallMessage = 0x80010001;
constexpr uint32_t kReplyMessage = 0x80010002;
constexpr uint32_t kExceptionMessage = 0x80010003;

/// The size of a value in bytes, or 0 if it varies.
constexpr unsigned fixedSize(WireType type) {
  switch (type) {
    case WireType::Bool:
    case WireType::Byte: return 1;
    case WireType::I16: return 2;
    case WireType::I32: return 4;
    case WireType::I64:
    case WireType::Double: return 8;
    default: return 0;
  }
}

}  // namespace skep
