// Pictures of the examples' results: PNG where stb_image_write is installed (libstb-dev on Debian), and PPM anywhere.
#pragma once

#if __has_include(<stb/stb_image_write.h>)
#define EXAMPLE_WRITES_PNG
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>
#endif

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "options.hpp"

namespace example {

struct Colour {
  unsigned char red, green, blue;
};

/// The colour that lies a fraction `t` of the way along `stops`. There are 32 shades, which keeps a PNG small.
inline Colour shade(double t, std::initializer_list<Colour> stops) {
  const double place = std::round(32 * std::fmin(std::fmax(t, 0.0), 1.0)) / 32 * (stops.size() - 1);
  const Colour from = stops.begin()[static_cast<int>(std::floor(place))];
  const Colour to = stops.begin()[static_cast<int>(std::ceil(place))];
  const auto mix = [&](int a, int b) { return static_cast<unsigned char>(a + (b - a) * (place - std::floor(place))); };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

/// From night at 0, through purple and orange, to pale yellow at 1.
inline Colour glow(double t) {
  return shade(t, {{10, 10, 30}, {80, 25, 115}, {190, 55, 100}, {250, 145, 50}, {255, 250, 190}});
}

/// From blue at -1, through white, to red at 1.
inline Colour blue_to_red(double t) {
  return shade((t + 1) / 2, {{20, 55, 125}, {90, 160, 210}, {250, 250, 250}, {235, 125, 90}, {140, 15, 35}});
}

/// Once round the colour wheel from 0 to 1.
inline Colour hue(double t) {
  return shade(t, {{255, 95, 95}, {240, 215, 70}, {80, 220, 130}, {80, 180, 255}, {200, 125, 255}, {255, 95, 95}});
}

inline bool is_png(const std::string& path) { return path.size() >= 4 && path.substr(path.size() - 4) == ".png"; }

/// The option --picture. `path` comes without an ending, and gets the best one that this build can write. A name that
/// will not do is refused here, before the long run whose picture would be lost.
inline Option picture_option(std::string& path) {
#if defined(EXAMPLE_WRITES_PNG)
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
  /// Pixel (x, y) gets `colour_at(x, y)`.
  template <class Function>
  Picture(int width, int height, const Function& colour_at) : m_width(width), m_height(height) {
    for (int y = height - 1; y >= 0; --y) {
      for (int x = 0; x < width; ++x) m_pixels.push_back(colour_at(x, y));
    }
  }

  /// Colours the pixel that holds the point, if there is one.
  void plot(double x, double y, Colour colour) {
    if (!(x >= 0 && x < m_width && y >= 0 && y < m_height)) return;
    m_pixels[(m_height - 1 - static_cast<std::size_t>(y)) * m_width + static_cast<std::size_t>(x)] = colour;
  }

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
#if defined(EXAMPLE_WRITES_PNG)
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
