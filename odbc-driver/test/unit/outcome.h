#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "base/error.h"

/// The text that the action returns, or the SQLSTATE that it throws.
template <class Action>
std::string outcomeOf(Action action) {
  try {
    return action();
  } catch (const skep::Error& error) {
    return error.sqlState();
  }
}
