// Maps and line charts as SVG that slides, papers and READMEs can take as it is.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adapters/files/embedding/escape.hpp"
#include "adapters/report/map/drawing.hpp"
#include "adapters/report/map/layout.hpp"

namespace amil::report {
namespace {

constexpr std::string_view faint_ink = "fill='#626b7d'";

class svg_sheet {
 public:
  svg_sheet(int width, int height) {
    add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}' width='{0}' height='{1}' "
        "font-family='Inter, Helvetica, Arial, sans-serif' font-size='15' fill='#171b24'>\n"
        "<rect width='{0}' height='{1}' rx='12' fill='#fff'/>",
        width, height);
  }

  template <class... Values>
  void add(fmt::format_string<Values...> element, Values&&... values) {
    markup_ += fmt::format(element, std::forward<Values>(values)...) + '\n';
  }

  // The only way in for a user's words.
  void text(double x, double y, std::string_view words, std::string_view style = "") {
    add("<text x='{:.1f}' y='{:.1f}' {}>{}</text>", x, y, style, files::xml_text(words));
  }

  // Twice, since not every viewer can paint an outline behind its letters.
  void outlined_text(double x, double y, std::string_view name) {
    for (const char* style : {"stroke='#fff' stroke-width='5'", ""}) {
      text(x, y, shortened(name, tag_letters), style);
    }
  }

  void heading(std::string_view title, std::string_view caption) {
    text(36, 52, shortened(title, 60), "font-size='26' font-weight='700'");
    text(36, 78, caption, faint_ink);
  }

  void key(double x, double y, std::string_view colour, std::string_view name) {
    add("<circle cx='{}' cy='{}' r='6' fill='{}'/>", x + 6, y - 5, colour);
    text(x + 22, y, shortened(name, tag_letters));
  }

  std::string finish() const { return markup_ + "</svg>\n"; }

 private:
  std::string markup_;
};

// The map's share of a sheet of 1,200 × 780.
point on_sheet(point at, const map_layout& layout) {
  const float scale = std::min(400 / layout.extent.x, 320 / layout.extent.y);
  return {450 + at.x * scale, 428 + at.y * scale};
}

void draw_map_points(const map_layout& layout, svg_sheet& sheet) {
  sheet.add("<g fill-opacity='0.85'>");
  for (std::size_t i = 0; i < layout.points.size(); ++i) {
    const point at = on_sheet(layout.points[i], layout);
    sheet.add("<circle cx='{:.1f}' cy='{:.1f}' r='{:.1f}' fill='{}'/>", at.x, at.y, layout.radius,
              layout.legend[layout.entry[i]].colour);
  }
  sheet.add("</g>\n<g text-anchor='middle' font-weight='600' stroke-linejoin='round'>");
  for (const legend_entry& entry : layout.legend) {
    if (!entry.tag) continue;
    const point at = on_sheet(*entry.tag, layout);
    // Above the spot, which may be all there is of a tight group.
    sheet.outlined_text(at.x, at.y - 12, entry.name);
  }
  sheet.add("</g>");
}

void draw_kept_points(const vertex_map& map, const map_layout& layout, svg_sheet& sheet) {
  for (const std::uint32_t i : map.kept) {
    const point at = on_sheet(layout.points[i], layout);
    const double radius = layout.radius + 3;
    sheet.add("<circle cx='{:.1f}' cy='{:.1f}' r='{:.1f}' fill='none' stroke='#171b24'/>", at.x,
              at.y, radius);
    const bool detailed = !map.details.empty() && !map.details[i].empty();
    sheet.outlined_text(at.x + radius + 4, at.y + 5, detailed ? map.details[i] : map.ids[i]);
  }
}

void draw_map_legend(std::string_view title, const map_layout& layout, svg_sheet& sheet) {
  constexpr std::size_t most_rows = 20;
  constexpr double left = 900;
  constexpr double pitch = 28;
  const std::size_t rows = std::min(layout.legend.size(), most_rows);
  double y = 428 - pitch * rows / 2;
  sheet.text(left, y, title, "font-weight='700'");
  for (std::size_t row = 0; row < rows; ++row) {
    const legend_entry& entry = layout.legend[row];
    sheet.key(left, y += pitch, entry.colour, entry.name);
    sheet.text(1164, y, with_commas(entry.size), fmt::format("text-anchor='end' {}", faint_ink));
  }
  if (rows < layout.legend.size()) {
    sheet.text(left, y + pitch, fmt::format("and {} more", layout.legend.size() - rows), faint_ink);
  }
}

// The plot's share of a sheet of 900 × 520. The scale starts at zero, so small changes look small.
struct chart_frame {
  std::size_t settings;
  int top;

  double x(std::size_t setting) const { return 80 + 540 * (setting + 0.5) / settings; }
  double y(double percent) const { return 460 - 345 * percent / top; }
};

void draw_chart_axes(const line_chart& chart, const chart_frame& frame, svg_sheet& sheet) {
  for (int percent = 0; percent <= frame.top; percent += 10) {
    sheet.add("<path d='M80 {:.1f}h540' stroke='#e1e4ea'/>", frame.y(percent));
    sheet.text(68, frame.y(percent) + 5, std::to_string(percent),
               fmt::format("text-anchor='end' {}", faint_ink));
  }
  for (std::size_t i = 0; i < chart.settings.size(); ++i) {
    sheet.text(frame.x(i), 486, chart.settings[i], "text-anchor='middle'");
  }
}

}  // namespace

std::string map_as_svg(const vertex_map& map) {
  const map_layout layout = lay_out(map);
  svg_sheet sheet(1200, 780);
  sheet.heading(map.title, layout.caption);
  draw_map_points(layout, sheet);
  draw_kept_points(map, layout, sheet);
  draw_map_legend(map.legend_title, layout, sheet);
  return sheet.finish();
}

std::string chart_as_svg(const line_chart& chart) {
  double highest = 10;
  for (const curve& each : chart.curves) highest = std::max(highest, std::ranges::max(each.values));
  const chart_frame frame{chart.settings.size(), 10 * static_cast<int>(std::ceil(highest / 10))};
  svg_sheet sheet(900, 520);
  sheet.heading(chart.title, chart.caption);
  draw_chart_axes(chart, frame, sheet);
  for (std::size_t rank = 0; rank < chart.curves.size(); ++rank) {
    const auto& [name, values] = chart.curves[rank];
    const std::string colour = colour_of(rank);
    std::string corners;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double x = frame.x(i);
      const double y = frame.y(values[i]);
      corners += fmt::format("{:.1f},{:.1f} ", x, y);
      sheet.add("<circle cx='{:.1f}' cy='{:.1f}' r='5' fill='{}'/>", x, y, colour);
    }
    sheet.add("<polyline points='{}' fill='none' stroke='{}' stroke-width='2.5'/>", corners,
              colour);
    sheet.key(660, 130 + 28 * rank, colour, name);
  }
  return sheet.finish();
}

}  // namespace amil::report
