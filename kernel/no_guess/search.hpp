// The search of demine.solver.no_guess.search, step for step.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "no_guess/chance.hpp"

namespace demine::no_guess {

struct Order {
    int rows, cols, mines, start;
    std::vector<int> protected_cells;
    int easiest, hardest, draws;
    int64_t steps;
    Key key;
    double seconds;
};

struct Found {
    std::vector<uint8_t> mask;
    int grade;
};

// Nothing if the time runs out.
std::optional<Found> find(const Order& order);

// Nothing if the board needs a guess.
std::optional<int> grade(int rows, int cols, const uint8_t* mask, int start, int64_t steps);

}  // namespace demine::no_guess
