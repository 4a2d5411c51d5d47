#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include <algorithm>

#include "arguments.hpp"
#include "bot/bot.hpp"
#include "interrupt.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace demine {
namespace {

constexpr int kMostDepth = 6;

bot::Style style_of(nb::handle style) {
    const auto whole = [&](const char* name) { return nb::cast<int64_t>(style.attr(name)); };
    const auto count = [&](const char* name) { return nb::cast<int>(style.attr(name)); };
    const auto real = [&](const char* name) { return nb::cast<double>(style.attr(name)); };
    bot::Style read{};
    read.steps = whole("steps");
    read.endgame_steps = whole("endgame_steps");
    read.endgame_layouts = count("endgame_layouts");
    read.depth = count("depth");
    read.candidates = count("candidates");
    read.deeper_candidates = count("deeper_candidates");
    read.interior_candidates = count("interior_candidates");
    read.safety_margin = real("safety_margin");
    read.stuck_value = real("stuck_value");
    read.risk_weight = real("risk_weight");
    read.second_best_share = real("second_best_share");
    read.fizzle = real("fizzle");
    read.fifty_fifty_weight = real("fifty_fifty_weight");
    read.idle_cell_worth = real("idle_cell_worth");
    read.neighbour_cost = real("neighbour_cost");
    require(read.depth >= 0 && read.depth <= kMostDepth, "the depth is out of range");
    require(std::min({read.candidates, read.deeper_candidates, read.interior_candidates}) > 0,
            "a search needs candidates");
    return read;
}

// For one thread at a time.
class Player {
public:
    Player(int rows, int cols, int mines, nb::handle style)
        : area_(checked_area(rows, cols, mines)),
          mines_(mines),
          bot_(rows, cols, mines, style_of(style), check_signals) {}

    std::optional<int> guess(const nb::bytes& faces) {
        const uint8_t* cells = cells_of(faces);
        nb::gil_scoped_release released;
        const int cell = bot_.guess(cells);
        return cell == bot::kNoCell ? std::nullopt : std::optional(cell);
    }

    std::optional<std::tuple<int, int, int>> solve_ending(const nb::bytes& faces, int layouts) {
        const uint8_t* cells = cells_of(faces);
        nb::gil_scoped_release released;
        const bot::Ending ending = bot_.solve_ending(cells, layouts);
        if (ending.cell == bot::kNoCell) return std::nullopt;
        return std::tuple{ending.cell, ending.wins, ending.layouts};
    }

    std::optional<bool> play(const nb::bytes& hidden, int start) {
        const uint8_t* cells = cells_of(hidden);
        const auto is_face = [](uint8_t face) { return face < kClosed || face == kKnownMine; };
        require(std::all_of(cells, cells + area_, is_face), "a cell hides a number or a mine");
        require(std::count(cells, cells + area_, kKnownMine) == mines_, "the mine total is wrong");
        require(start >= 0 && start < area_, "the first cell is off the board");
        nb::gil_scoped_release released;
        return bot_.play(cells, start);
    }

private:
    static int checked_area(int rows, int cols, int mines) {
        require_board(rows, cols);
        require(mines >= 0 && mines <= rows * cols, "the mines do not fit");
        return rows * cols;
    }

    const uint8_t* cells_of(const nb::bytes& faces) const {
        require(faces.size() == size_t(area_), "the faces do not fill the board");
        return static_cast<const uint8_t*>(faces.data());
    }

    const int area_, mines_;
    bot::Bot bot_;
};

}  // namespace

void bind_bot(nb::module_& module) {
    nb::class_<Player>(module, "Bot")
        .def(nb::init<int, int, int, nb::handle>(), "rows"_a, "cols"_a, "mines"_a, "style"_a)
        .def("guess", &Player::guess, "faces"_a)
        .def("solve_ending", &Player::solve_ending, "faces"_a, "most_layouts"_a)
        .def("play", &Player::play, "hidden"_a, "start"_a);
}

}  // namespace demine
