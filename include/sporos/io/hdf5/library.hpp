// Calls the HDF5 library: owns its identifiers, and turns its failures into sporos::Error.
#pragma once

#include <sporos/base/error.hpp>

#if !__has_include(<hdf5.h>)
#error "<sporos/io/hdf5.hpp> needs the HDF5 library. Configure Sporos with -DSPOROS_ENABLE_HDF5=ON."
#endif
#include <hdf5.h>

#include <utility>

namespace Kokkos::Impl {

/// While this lives, HDF5 neither prints its errors nor calls the program's handler.
class QuietHdf5 {
 public:
  QuietHdf5() {
#if !defined(H5_NO_DEPRECATED_SYMBOLS)
    // A handler can be read only through the version of the API that set it.
    H5Eauto_is_v2(H5E_DEFAULT, &m_is_version_2);
    if (m_is_version_2 == 0) {
      H5Eget_auto1(&m_old_style_handler, &m_data);
      H5Eset_auto1(nullptr, nullptr);
      return;
    }
#endif
    H5Eget_auto2(H5E_DEFAULT, &m_handler, &m_data);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  }

  ~QuietHdf5() {
#if !defined(H5_NO_DEPRECATED_SYMBOLS)
    if (m_is_version_2 == 0) {
      H5Eset_auto1(m_old_style_handler, m_data);
      return;
    }
#endif
    H5Eset_auto2(H5E_DEFAULT, m_handler, m_data);
  }
  QuietHdf5(const QuietHdf5&) = delete;
  QuietHdf5& operator=(const QuietHdf5&) = delete;

 private:
#if !defined(H5_NO_DEPRECATED_SYMBOLS)
  unsigned m_is_version_2 = 1;
  H5E_auto1_t m_old_style_handler = nullptr;
#endif
  H5E_auto2_t m_handler = nullptr;
  void* m_data = nullptr;
};

/// Owns an open file, group, dataset, type or anything else that HDF5 identifies.
class Hdf5Id {
 public:
  Hdf5Id() = default;
  explicit Hdf5Id(hid_t id) : m_id(id) {}
  Hdf5Id(Hdf5Id&& other) noexcept : m_id(other.release()) {}
  Hdf5Id& operator=(Hdf5Id&& other) noexcept {
    std::swap(m_id, other.m_id);
    return *this;
  }
  ~Hdf5Id() {
    if (!is_open()) return;
    const QuietHdf5 quiet;
    H5Idec_ref(m_id);
  }

  operator hid_t() const { return m_id; }
  bool is_open() const { return m_id >= 0; }
  hid_t release() { return std::exchange(m_id, H5I_INVALID_HID); }

 private:
  hid_t m_id = H5I_INVALID_HID;
};

/// What the program has asked for, such as `load "u" from "run.h5"`. Every error on the way starts by saying so.
class Hdf5Request {
 public:
  /// The `hint` follows a failure of the library itself.
  explicit Hdf5Request(std::initializer_list<MessagePart> what, const char* hint = "")
      : m_what(message(what)), m_hint(hint) {}

  [[noreturn]] void fail(std::initializer_list<MessagePart> why) const {
    Kokkos::Impl::fail({"Cannot ", m_what, ": ", message(why)});
  }

  /// Passes on the result of a call to HDF5, unless that has failed.
  template <class Result>
  Result check(Result result) const {
    if (result < 0) fail({"HDF5 reports ", Label(innermost_error()), ".", m_hint});
    return result;
  }

  Hdf5Id own(hid_t result) const { return Hdf5Id(check(result)); }

 private:
  static std::string innermost_error() {
    const H5E_walk2_t keep_first = [](unsigned position, const H5E_error2_t* error, void* text) -> herr_t {
      if (position == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
      return 0;
    };
    std::string text = "an error";
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &text);
    return text;
  }

  QuietHdf5 m_quiet;
  std::string m_what;
  const char* m_hint;
};

}  // namespace Kokkos::Impl
