// Draws an iteration space. Nothing rests on colour alone: the kinds of dependence differ in their
// dashes, a reversed one is thick and crossed, tiles have borders, and the order is in numbers.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "tools/picture/iteration_space.h"
#include "tools/render/markup.h"

namespace minir {
namespace {

/// x + iy, in pixels. Multiplying by `kQuarterTurn` turns a direction clockwise.
using Spot = std::complex<double>;
constexpr Spot kQuarterTurn(0, 1);

constexpr double kCellSide = 58, kPointRadius = 12.5;
constexpr double kPictureMargin = 22, kGridLeft = 92, kGridTop = 112;
constexpr double kLegendWidth = 280, kLegendLine = 30, kNoteLine = 20;
/// Of a letter in a note; one in the title is a third wider.
constexpr double kLetterWidth = 7.2;

constexpr std::string_view kInk = "#1d2733", kFaintInk = "#5b6672", kReversedInk = "#d3101e";
constexpr std::array<std::string_view, 6> kTileFills = {"#dcebfa", "#fdf0cd", "#ddf1dc",
                                                        "#ebe2f6", "#d7f1f0", "#f1e7dc"};
struct ArrowStyle {
  std::string_view ink, dashes, meaning;
};
/// By `DependenceKind`.
constexpr std::array<ArrowStyle, 3> kArrowStyles = {{{"#1f5fa8", "none", "write, then read"},
                                                     {"#13795b", "6 3.5", "read, then write"},
                                                     {"#7a4aa5", "1.5 3", "two writes"}}};

std::string coordinates(Spot spot) {
  return fmt::format("{:.1f},{:.1f}", spot.real(), spot.imag());
}
Spot unitOf(Spot direction) { return direction / std::abs(direction); }

/// Takes the fills in turn, but skips those that an earlier neighbour has.
std::vector<size_t> chooseTileFills(Span<std::set<size_t>> neighbours) {
  std::vector<size_t> fills;
  for (size_t tile = 0; tile < neighbours.size(); ++tile) {
    size_t fill = tile;
    auto isTaken = [&](size_t other) {
      return other < tile && fills[other] == fill % kTileFills.size();
    };
    while (fill < tile + kTileFills.size() && std::ranges::any_of(neighbours[tile], isTaken))
      ++fill;
    fills.push_back(fill % kTileFills.size());
  }
  return fills;
}

class SpaceDrawing {
 public:
  explicit SpaceDrawing(const IterationSpace& space) : space_(space) {}

  std::string draw(const std::string& title, LegendPlace legend) {
    Spot corner = centreOf(space_.rows.indices.size(), space_.columns.indices.size());
    // The words of a large corner grow with it, to stay readable when it is fitted to a slide.
    double zoom = std::max(1.0, corner.imag() / 800);
    drawTiles();
    drawAxes();
    for (bool isReversed : {false, true})
      for (const IterationSpace::Arrow& arrow : space_.arrows)
        if (arrow.isReversed == isReversed) drawDependence(arrow);
    for (const IterationSpace::Point& point : space_.points) drawPoint(point);

    add("<g transform=\"scale({:.2f})\">", zoom);
    text({kPictureMargin, 32}, title, R"(font-size="18" font-weight="bold")");
    Spot end =
        drawLegend(legend == LegendPlace::Beside ? Spot(corner.real() / zoom + 16, kGridTop + 8)
                                                 : Spot(kGridLeft, corner.imag() / zoom + 14));
    double width = std::max({end.real(), corner.real() / zoom,
                             2 * kPictureMargin + 1.33 * kLetterWidth * title.size()});
    double height = std::max(end.imag(), corner.imag() / zoom) + 4;
    for (const std::string& note : space_.notes) {
      text({kPictureMargin, height + 8}, note, fmt::format(R"(fill="{}")", kFaintInk));
      width = std::max(width, 2 * kPictureMargin + kLetterWidth * note.size());
      height += kNoteLine;
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
        R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" font-family="Helvetica, Arial, sans-serif" )"
        R"(font-size="14" fill="{2}">)"
        "\n<title>{3}</title>\n"
        R"(<rect width="100%" height="100%" fill="white"/>)"
        "\n{4}</g>\n</svg>\n",
        width * zoom, (height + 8) * zoom, kInk, escapeMarkup(title), body_);
  }

 private:
  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... args) {
    body_ += fmt::format(format, std::forward<Args>(args)...) + "\n";
  }
  void text(Spot at, std::string_view words, std::string_view attributes = {}) {
    add(R"(<text x="{:.1f}" y="{:.1f}" dy=".35em" {}>{}</text>)", at.real(), at.imag(), attributes,
        escapeMarkup(words));
  }

  static Spot centreOf(size_t row, size_t column) {
    return {kGridLeft + kCellSide * (column + 0.5), kGridTop + kCellSide * (row + 0.5)};
  }
  static Spot centreOf(const IterationSpace::Point& point) {
    return centreOf(point.row, point.column);
  }
  std::string nameOfPoint(const IterationSpace::Point& point) const {
    const std::vector<std::string>& loops = space_.rows.loops;
    std::string column =
        fmt::format("{} = {}", loops.empty() ? space_.columns.label : loops[point.row],
                    space_.columns.indices[point.column]);
    if (space_.rows.label.empty()) return column;
    return fmt::format("{} = {}, {}", space_.rows.label, space_.rows.indices[point.row], column);
  }

  /// A tile is the cells of its points, with a border wherever the next cell is not one of them.
  void drawTiles() {
    std::map<std::pair<size_t, size_t>, std::optional<size_t>> tileAt;
    for (const IterationSpace::Point& point : space_.points)
      tileAt[{point.row, point.column}] = point.tile;
    std::vector<std::string> areas(space_.countTiles());
    std::vector<std::set<size_t>> neighbours(areas.size());
    std::string borders;
    for (const IterationSpace::Point& point : space_.points) {
      if (!point.tile) continue;
      Spot centre = centreOf(point);
      areas[*point.tile] += fmt::format(
          "M{0}h{1}v{1}h-{1}z", coordinates(centre - Spot(1, 1) * (kCellSide / 2)), kCellSide);
      for (auto [down, right] : {std::pair(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
        size_t row = point.row + down, column = point.column + right;
        std::optional<size_t> other = tileAt[{row, column}];
        bool isCutOff = (space_.rows.goesOn && row == space_.rows.indices.size()) ||
                        (space_.columns.goesOn && column == space_.columns.indices.size());
        if (other == point.tile || isCutOff) continue;
        if (other) neighbours[*point.tile].insert(*other);
        Spot out = Spot(right, down) * (kCellSide / 2);
        borders += fmt::format("M{}L{}", coordinates(centre + out + out * kQuarterTurn),
                               coordinates(centre + out - out * kQuarterTurn));
      }
    }
    std::vector<size_t> fills = chooseTileFills(neighbours);
    for (size_t tile = 0; tile < areas.size(); ++tile)
      add(R"(<path class="tile" fill="{}" d="{}"/>)", kTileFills[fills[tile]], areas[tile]);
    if (!borders.empty())
      add(R"(<path stroke="{}" stroke-width="1.5" stroke-linecap="square" d="{}"/>)", kFaintInk,
          borders);
  }

  void drawAxes() {
    drawAxis(space_.columns, {kGridLeft, kGridTop - 8}, 1, -kQuarterTurn);
    if (!space_.rows.label.empty())
      drawAxis(space_.rows, {kGridLeft - 8, kGridTop}, kQuarterTurn, -1);
    for (size_t row = 0; row < space_.rows.loops.size(); ++row)
      text(centreOf(row, 0) - kCellSide / 2, space_.rows.loops[row],
           R"(text-anchor="end" font-size="17" font-weight="bold")");
  }

  void drawAxis(const IterationSpace::Axis& axis, Spot start, Spot along, Spot outward) {
    bool isVertical = along.real() == 0;
    auto at = [&](double cells) { return start + along * (cells * kCellSide); };
    double count = axis.indices.size();
    add(R"(<path stroke="{}" d="M{}L{}"/>)", kInk, coordinates(start),
        coordinates(at(count + 0.2)));
    drawHead(at(count + 0.3), along, 9, kInk);
    std::string anchor = fmt::format(R"(text-anchor="{}")", isVertical ? "end" : "middle");
    Spot offset = outward * (isVertical ? 7.0 : 13.0);
    for (size_t index = 0; index < axis.indices.size(); ++index)
      text(at(index + 0.5) + offset, std::to_string(axis.indices[index]), anchor);
    if (axis.goesOn) text(at(count + 0.2) + offset, "…", anchor);
    Spot label = at(count / 2) + outward * (isVertical ? 50.0 : 36.0);
    std::string turn =
        isVertical ? fmt::format(" transform=\"rotate(-90 {})\"", coordinates(label)) : "";
    text(label, axis.label, R"(text-anchor="middle" font-size="17" font-weight="bold")" + turn);
  }

  void drawPoint(const IterationSpace::Point& point) {
    add(R"(<g class="point"><title>{}</title>)", escapeMarkup(nameOfPoint(point)));
    drawDisc(centreOf(point), point.rank ? std::to_string(*point.rank + 1) : "");
    add("</g>");
  }

  void drawDisc(Spot centre, const std::string& number) {
    add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="white" stroke="{}"/>)", centre.real(),
        centre.imag(), kPointRadius, kInk);
    if (!number.empty())
      text(centre, number,
           fmt::format(R"(text-anchor="middle" font-size="{}")", number.size() > 3 ? 9 : 12));
  }

  void drawHead(Spot tip, Spot direction, double length, std::string_view ink) {
    Spot base = tip - direction * length, side = direction * kQuarterTurn * (0.42 * length);
    add(R"(<path fill="{}" d="M{}L{}L{}z"/>)", ink, coordinates(tip), coordinates(base + side),
        coordinates(base - side));
  }

  /// A quadratic curve that is pulled toward `control`.
  void drawArrow(Spot from, Spot control, Spot to, DependenceKind kind, bool isReversed) {
    const ArrowStyle& style = kArrowStyles[static_cast<size_t>(kind)];
    std::string_view ink = isReversed ? kReversedInk : style.ink;
    double head = isReversed ? 12 : 8;
    Spot arriving = unitOf(to - control);
    add(R"(<path fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}" d="M{}Q{} {}"/>)",
        ink, isReversed ? 3.2 : 1.5, style.dashes, coordinates(from), coordinates(control),
        coordinates(to - arriving * (head - 1)));
    drawHead(to, arriving, head, ink);
    if (!isReversed) return;
    Spot middle = (from + to) / 4.0 + control / 2.0 - arriving * 5.0;
    Spot arm = unitOf(to - from) * Spot(5.5, 5.5);
    add(R"(<path stroke="{}" stroke-width="2.4" d="M{}L{}M{}L{}"/>)", ink,
        coordinates(middle - arm), coordinates(middle + arm),
        coordinates(middle - arm * kQuarterTurn), coordinates(middle + arm * kQuarterTurn));
  }

  void drawDependence(const IterationSpace::Arrow& arrow) {
    const IterationSpace::Point &source = space_.points[arrow.from],
                                &target = space_.points[arrow.to];
    add(R"(<g class="{0}{1}"><title>{0} dependence on {2}{3}, from {4} to {5}</title>)",
        nameOf(arrow.kind), arrow.isReversed ? " reversed" : "", escapeMarkup(arrow.buffer),
        arrow.isReversed ? ", reversed" : "", escapeMarkup(nameOfPoint(source)),
        escapeMarkup(nameOfPoint(target)));
    Spot from = centreOf(source), to = centreOf(target);
    if (arrow.from == arrow.to) {
      add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>)", from.real(), from.imag(),
          kPointRadius + 4, kReversedInk);
    } else {
      // An arrow bends around the points on its way, and away from others with the same ends.
      Spot cells = (to - from) / kCellSide;
      bool passesPoints = std::gcd(std::lround(cells.real()), std::lround(cells.imag())) > 1;
      int twins = numDrawn_[{arrow.from, arrow.to}]++;
      double bend = (passesPoints ? 42 + 2 * std::abs(cells) : 0) + std::array{0, 17, -17}[twins];
      Spot control = (from + to) / 2.0 - unitOf(to - from) * kQuarterTurn * bend;
      drawArrow(from + unitOf(control - from) * kPointRadius, control,
                to + unitOf(control - to) * (kPointRadius + 1), arrow.kind, arrow.isReversed);
    }
    add("</g>");
  }

  /// Returns its lower right corner.
  Spot drawLegend(Spot at) {
    auto explain = [&](std::string_view words, std::string_view attributes = {}) {
      text(at + 52.0, words, attributes);
      at += kQuarterTurn * kLegendLine;
    };
    bool isOrdered =
        std::ranges::any_of(space_.points, [](auto& point) { return point.rank.has_value(); });
    drawDisc(at + 20.0, isOrdered ? "1" : "");
    explain(isOrdered ? "an iteration, and when it runs" : "an iteration");
    if (space_.countTiles() > 0) {
      add(R"(<path fill="{}" stroke="{}" stroke-width="1.5" d="M{}h36v20h-36z"/>)", kTileFills[0],
          kFaintInk, coordinates(at + Spot(2, -10)));
      explain("a tile");
    }
    for (auto kind : {DependenceKind::Flow, DependenceKind::Anti, DependenceKind::Output}) {
      if (std::ranges::count(space_.arrows, kind, &IterationSpace::Arrow::kind) == 0) continue;
      drawArrow(at, at + 20.0, at + 42.0, kind, false);
      explain(fmt::format("{}: {}", nameOf(kind), kArrowStyles[static_cast<size_t>(kind)].meaning));
    }
    if (space_.arrows.empty()) explain("no dependence between these");
    if (size_t reversed = space_.countReversed()) {
      drawArrow(at, at + 20.0, at + 42.0, DependenceKind::Flow, true);
      explain(fmt::format("reversed ({} here):", reversed),
              fmt::format(R"(fill="{}" font-weight="bold")", kReversedInk));
      at -= kQuarterTurn * 11.0;
      explain("its end may run before its start");
    }
    return at + kLegendWidth;
  }

  const IterationSpace& space_;
  std::string body_;
  std::map<std::pair<size_t, size_t>, int> numDrawn_;  // Arrows, by their ends.
};

}  // namespace

std::string toSvg(const IterationSpace& space, std::string_view history, LegendPlace legend) {
  return SpaceDrawing(space).draw(fmt::format("{} {}", space.function, history), legend);
}

}  // namespace minir
