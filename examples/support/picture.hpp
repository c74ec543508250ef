// Pixels, and their files. With the stb headers (libstb-dev on Debian) a picture can hold text and be saved as PNG.
// Without them it is a PPM file.
#pragma once

#if __has_include(<stb/stb_image_write.h>) && __has_include(<stb/stb_easy_font.h>)
#define EXAMPLE_HAS_STB
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>
#endif

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "options.hpp"

namespace example {

struct Colour {
  unsigned char red, green, blue;
};

inline constexpr Colour ink{10, 10, 30};

struct Rectangle {
  int left, bottom, width, height;

  int right() const { return left + width; }
  int top() const { return bottom + height; }
};

/// Which part of a text stands at the place given.
enum class Align { left, centre, right };

inline bool is_png(const std::string& path) { return path.size() >= 4 && path.substr(path.size() - 4) == ".png"; }

/// The option --picture. `path` comes without an ending, and gets the best one that this build can write. A name that
/// will not do is refused here, before the long run whose picture would be lost.
inline Option picture_option(std::string& path) {
#if defined(EXAMPLE_HAS_STB)
  const std::string ending = ".png";
  const char* const wanted = "a name that ends in .png or .ppm";
#else
  const std::string ending = ".ppm";
  const char* const wanted = "a name that ends in .ppm, as this build found no stb_image_write.h for PNG";
#endif
  path += ending;
  return {"--picture", "FILE", "where the picture goes", path, [=, &path](const std::string& name) {
            const std::string given = name.substr(name.size() < 4 ? 0 : name.size() - 4);
            if (given != ending && given != ".ppm") reject("--picture", name, wanted);
            const std::string folder = name.substr(0, name.find_last_of("/\\") + 1) + ".";
            if (access(folder.c_str(), W_OK) != 0) reject("--picture", name, "in a folder that you can write to");
            path = name;
          }};
}

/// Pixels, with (0, 0) at the bottom left as in a plot.
class Picture {
 public:
  static constexpr int text_scale = 2;
  static constexpr int text_height = 8 * text_scale;

  /// It starts out white.
  Picture(int width, int height)
      : m_width(width), m_height(height), m_pixels(std::size_t(width) * height, {255, 255, 255}) {}

  void fill(const Rectangle& area, Colour colour) {
    for (int y = std::max(area.bottom, 0); y < std::min(area.top(), m_height); ++y) {
      for (int x = std::max(area.left, 0); x < std::min(area.right(), m_width); ++x) {
        m_pixels[std::size_t(m_height - 1 - y) * m_width + x] = colour;
      }
    }
  }

  /// Draws a line just outside `area`.
  void outline(const Rectangle& area) {
    for (const int x : {area.left - 1, area.right()}) fill({x, area.bottom - 1, 1, area.height + 2}, ink);
    for (const int y : {area.bottom - 1, area.top()}) fill({area.left, y, area.width, 1}, ink);
  }

  /// Writes a line of ASCII whose middle is at the height `y`.
#if defined(EXAMPLE_HAS_STB)
  void write(int x, int y, std::string text, Align align) {
    // The font draws each stroke as a rectangle of four corners, with y downwards.
    struct Corner {
      float x, y, z, colour;
    };
    std::vector<Corner> corners(64 * text.size());
    const auto bytes = static_cast<int>(corners.size() * sizeof(Corner));
    const int strokes = stb_easy_font_print(0, 0, text.data(), nullptr, corners.data(), bytes);
    const int left = x - static_cast<int>(align) * text_scale * stb_easy_font_width(text.data()) / 2;
    const int top = y + text_height / 2;
    const auto pixels = [](float length) { return text_scale * static_cast<int>(length); };
    for (int stroke = 0; stroke < strokes; ++stroke) {
      const Corner& from = corners[4 * stroke];
      const Corner& to = corners[4 * stroke + 2];
      fill({left + pixels(from.x), top - pixels(to.y), pixels(to.x - from.x), pixels(to.y - from.y)}, ink);
    }
  }
#else
  void write(int /*x*/, int /*y*/, const std::string& /*text*/, Align /*align*/) {}
#endif

  void save(const std::string& path) const {
    const std::string bytes = encode(is_png(path));
    std::FILE* const file = std::fopen(path.c_str(), "wb");
    const bool is_written = file != nullptr && std::fwrite(bytes.data(), bytes.size(), 1, file) == 1;
    if (file == nullptr || std::fclose(file) != 0 || !is_written) {
      throw std::runtime_error("cannot write \"" + printable(path) + "\": " + std::strerror(errno) + ".");
    }
    std::printf("picture: %s\n", printable(path).c_str());
  }

 private:
  std::string encode([[maybe_unused]] bool as_png) const {
#if defined(EXAMPLE_HAS_STB)
    if (as_png) {
      const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
      };
      std::string png;
      if (stbi_write_png_to_func(append, &png, m_width, m_height, 3, m_pixels.data(), 0) == 0) throw std::bad_alloc();
      return png;
    }
#endif
    const std::string header = "P6 " + std::to_string(m_width) + " " + std::to_string(m_height) + " 255\n";
    return header + std::string(reinterpret_cast<const char*>(m_pixels.data()), 3 * m_pixels.size());
  }

  int m_width;
  int m_height;
  std::vector<Colour> m_pixels;  // row by row from the top
};

}  // namespace example
