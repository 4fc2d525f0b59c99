#include "thrift/reader.h"

namespace skep {

uint32_t Reader::list(WireType element) {
  const WireType found = type();
  const uint32_t count = length();
  if (count > 0 && found != element) {
    throw malformedReply("a list has elements of the wrong type");
  }
  return count;
}

uint32_t Reader::map(WireType key, WireType value) {
  const WireType foundKey = type();
  const uint32_t count = list(value);
  if (count > 0 && foundKey != key) {
    throw malformedReply("a map has keys of the wrong type");
  }
  return count;
}

void Reader::fields(const std::function<bool(Field)>& read) {
  for (WireType next = type(); next != WireType::Stop; next = type()) {
    if (!read({number<int16_t>(), next})) {
      skip(next);
    }
  }
}

void Reader::onlyField(int16_t id, WireType type, const std::function<void()>& read) {
  fields([&](Field field) {
    if (!field.is(id, type)) {
      return false;
    }
    read();
    return true;
  });
}

void Reader::skip(WireType valueType, int depth) {
  constexpr int kMaxDepth = 32;
  if (depth > kMaxDepth) {
    throw malformedReply("its values are nested too deeply");
  }
  if (const unsigned size = fixedSize(valueType); size > 0) {
    advance(size);
  } else if (valueType == WireType::String) {
    advance(length());
  } else if (valueType == WireType::Struct) {
    for (WireType next = type(); next != WireType::Stop; next = type()) {
      advance(sizeof(int16_t));
      skip(next, depth + 1);
    }
  } else if (valueType == WireType::List || valueType == WireType::Set) {
    const WireType element = type();
    for (uint32_t left = length(); left > 0; --left) {
      skip(element, depth + 1);
    }
  } else if (valueType == WireType::Map) {
    const WireType key = type();
    const WireType value = type();
    for (uint32_t left = length(); left > 0; --left) {
      skip(key, depth + 1);
      skip(value, depth + 1);
    }
  } else {
    throw malformedReply("a value has an unknown type");
  }
}

void Reader::await(uint64_t count) {
  if (count > Buffer::kMaxSize) {
    throw malformedReply("a value is larger than 1 GB");
  }
  while (count > buffer_.size() - position_) {
    readMore_();
  }
}

}  // namespace skep
