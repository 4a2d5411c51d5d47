// The order in which to sweep a component. Its cost grows exponentially with the cut's width.
#pragma once

#include <vector>

#include "budget.hpp"
#include "frontier.hpp"

namespace demine {

class Orderer {
public:
    // The component's groups, in the best of a few greedy orders: more, the dearer it looks.
    const std::vector<int>& order(const Frontier& frontier, Span<int> component, Budget& budget);

private:
    enum class Rule { Narrowest, Oldest };

    // Fills `order_`, and returns a bound on the states of its sweep; stops once past `to_beat`.
    double greedy(Span<int> component, int start, Rule rule, double to_beat, Budget& budget);
    double widening(int number);
    int choices(int number, int covered) const;

    const Frontier* frontier_ = nullptr;
    std::vector<int> order_;
    std::vector<int> best_;
    std::vector<int> half_done_;
    std::vector<int> covered_;  // By number: how many of its cells are placed.
    std::vector<int> added_;
    std::vector<uint8_t> is_placed_;
};

}  // namespace demine
