// A picture of a result, with labelled axes and a colour scale.
#pragma once

#include <algorithm>

#include "picture.hpp"

namespace example {

/// The colour that lies a fraction `t` of the way along `stops`. There are 32 shades, which keeps a PNG small.
inline Colour shade(double t, std::initializer_list<Colour> stops) {
  const double place = std::round(32 * std::fmin(std::fmax(t, 0.0), 1.0)) / 32 * (stops.size() - 1);
  const Colour from = stops.begin()[static_cast<int>(std::floor(place))];
  const Colour to = stops.begin()[static_cast<int>(std::ceil(place))];
  const auto mix = [&](int a, int b) { return static_cast<unsigned char>(a + (b - a) * (place - std::floor(place))); };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

/// Gives the colour of each number from 0 to 1.
using Palette = Colour (*)(double);

/// From night, through purple and orange, to pale yellow.
inline Colour glow(double t) {
  return shade(t, {{10, 10, 30}, {80, 25, 115}, {190, 55, 100}, {250, 145, 50}, {255, 250, 190}});
}

/// From blue, through white, to red.
inline Colour blue_to_red(double t) {
  return shade(t, {{20, 55, 125}, {90, 160, 210}, {250, 250, 250}, {235, 125, 90}, {140, 15, 35}});
}

/// Once round the colour wheel.
inline Colour hue(double t) {
  return shade(t, {{255, 95, 95}, {240, 215, 70}, {80, 220, 130}, {80, 180, 255}, {200, 125, 255}, {255, 95, 95}});
}

/// A quantity, and the range of it that is shown.
struct Axis {
  std::string label;
  double low;
  double high;

  double fraction(double value) const { return (value - low) / (high - low); }

  /// Round numbers within the range, with at most `intervals` steps over all of it.
  std::vector<double> ticks(int intervals) const {
    if (high <= low) return {};  // as for a field that is the same everywhere
    const double least = (high - low) / intervals;
    const double decade = std::pow(10, std::floor(std::log10(least)));
    double step = decade;
    for (const double factor : {2, 5, 10}) step = step < least ? factor * decade : step;
    std::vector<double> found;
    for (auto k = std::lround(std::ceil(low / step)); k * step <= high + 1e-9 * step; ++k) found.push_back(k * step);
    return found;
  }
};

class Figure {
 public:
  /// The plot has `columns` by `rows` cells, and starts out dark. Few cells are drawn large.
  Figure(int columns, int rows, Axis x, Axis y, Axis colour_scale, Palette palette)
      : m_zoom(std::max(400 / std::max(columns, rows), 1)),
        m_plot{left_margin, bottom_margin, m_zoom * columns, m_zoom * rows},
        m_x(std::move(x)),
        m_y(std::move(y)),
        m_colour_scale(std::move(colour_scale)),
        m_palette(palette),
        m_picture(m_plot.right() + right_margin, m_plot.top() + top_margin) {
    m_picture.fill(m_plot, ink);
    draw_axes();
    draw_colour_scale();
  }

  /// Colours cell (i, j) by `value_at(i, j)`, or leaves it dark if that is a NaN.
  template <class Function>
  void fill(const Function& value_at) {
    for (int j = 0; j < m_plot.height / m_zoom; ++j) {
      for (int i = 0; i < m_plot.width / m_zoom; ++i) colour_cell(i, j, value_at(i, j));
    }
  }

  /// Colours the cell that holds the point, if there is one.
  void plot(double x, double y, double value) {
    const double i = m_x.fraction(x) * m_plot.width / m_zoom;
    const double j = m_y.fraction(y) * m_plot.height / m_zoom;
    const bool is_inside = i >= 0 && i * m_zoom < m_plot.width && j >= 0 && j * m_zoom < m_plot.height;
    if (is_inside) colour_cell(static_cast<int>(i), static_cast<int>(j), value);
  }

  void save(const std::string& path) const { m_picture.save(path); }

 private:
  // In pixels.
  static constexpr int left_margin = 64;
  static constexpr int right_margin = 100;
  static constexpr int bottom_margin = 56;
  static constexpr int top_margin = 40;
  static constexpr int gap = 8;
  static constexpr int tick = 4;
  static constexpr int line = Picture::text_height;

  static std::string number(double value) { return detail::to_text(value); }

  void colour_cell(int i, int j, double value) {
    const Rectangle cell{m_plot.left + m_zoom * i, m_plot.bottom + m_zoom * j, m_zoom, m_zoom};
    if (!std::isnan(value)) m_picture.fill(cell, m_palette(m_colour_scale.fraction(value)));
  }

  /// Calls `mark(pixel, text)` for each tick of an axis that runs over `length` pixels from `start`.
  template <class Mark>
  static void for_each_tick(const Axis& axis, int start, int length, const Mark& mark) {
    for (const double value : axis.ticks(std::clamp(length / 50, 3, 7))) {
      mark(start + static_cast<int>(std::lround(axis.fraction(value) * (length - 1))), number(value));
    }
  }

  void draw_axes() {
    m_picture.outline(m_plot);
    for_each_tick(m_x, m_plot.left, m_plot.width, [&](int x, const std::string& text) {
      m_picture.fill({x, m_plot.bottom - tick, 1, tick}, ink);
      m_picture.write(x, m_plot.bottom - line, text, Align::centre);
    });
    for_each_tick(m_y, m_plot.bottom, m_plot.height, [&](int y, const std::string& text) {
      m_picture.fill({m_plot.left - tick, y, tick, 1}, ink);
      m_picture.write(m_plot.left - gap, y, text, Align::right);
    });
    m_picture.write(m_plot.left + m_plot.width / 2, line, m_x.label, Align::centre);
    m_picture.write(gap, m_plot.top() + top_margin / 2, m_y.label, Align::left);
  }

  void draw_colour_scale() {
    const Rectangle bar{m_plot.right() + 2 * gap, m_plot.bottom, 2 * gap, m_plot.height};
    for (int y = 0; y < bar.height; ++y) {
      m_picture.fill({bar.left, bar.bottom + y, bar.width, 1}, m_palette((y + 0.5) / bar.height));
    }
    m_picture.outline(bar);
    for_each_tick(m_colour_scale, bar.bottom, bar.height, [&](int y, const std::string& text) {
      m_picture.fill({bar.right(), y, tick, 1}, ink);
      m_picture.write(bar.right() + gap, y, text, Align::left);
    });
    m_picture.write(m_plot.right() + right_margin - gap, bar.top() + top_margin / 2, m_colour_scale.label,
                    Align::right);
  }

  int m_zoom;  // the pixels along the side of a cell
  Rectangle m_plot;
  Axis m_x, m_y, m_colour_scale;
  Palette m_palette;
  Picture m_picture;
};

}  // namespace example
