// Counting the paths through a trellis, and joining its components through the mine total.
#pragma once

#include <algorithm>
#include <vector>

#include "trellis.hpp"
#include "wide.hpp"

namespace demine {

// What holds for each of some alike cells.
struct Odds {
    Verdict verdict;
    double probability;
};

// What the components weigh together.
struct Total {
    bool is_free;                      // Then `weights` are the powers of the odds.
    int mines;                         // Not settled yet.
    int fewest;                        // That the groups can hold.
    const std::vector<Wide>& weights;  // Of the interior, by the groups' mines above `fewest`.
};

// `Weight` is double where that provably has the range, and Wide otherwise.
template <typename Weight>
class Weigher {
public:
    // Fills `odds` for each group and then the interior. False if no layout has that many mines.
    bool weigh(const Frontier& frontier, const Trellis& trellis, const Total& total, Budget& budget,
               Memory& memory, std::vector<Odds>& odds) {
        const int components = frontier.components();
        count_forward(trellis, components, budget, memory);
        rest_.clear();
        for (const Wide& weight : total.weights) rest_.push_back(Weight(weight));
        if (total.is_free) {
            for (int which = 0; which < components; ++which) {
                ahead_.assign(rest_.begin(), rest_.begin() + trellis.end_of(which).counts);
                weigh_backward(trellis, which, budget, odds);
            }
            odds.back() = judge(rest_[1], Weight(1));
            return true;
        }

        // 1. Count the layouts of the first component, the first two, and so on, by their mines.
        size_t length = 1, stored = 1;
        for (int which = 0; which < components; ++which) {
            budget.spend(3 * kStepsPerProduct * length * trellis.end_of(which).counts);
            length += trellis.end_of(which).counts - 1;
            stored += length;
        }
        memory.take(stored * sizeof(Weight));
        prefixes_.assign(stored, Weight(0));
        Weight* prefix = prefixes_.data();
        *prefix = Weight(1);
        length = 1;
        for (int which = 0; which < components; ++which) {
            const int counts = trellis.end_of(which).counts;
            for (int own = 0; own < counts; ++own) {
                add_scaled(prefix + length + own, prefix, length, layouts_of(which)[own]);
            }
            prefix += length;
            length += counts - 1;
        }

        // 2. Whatever the groups do not hold lies anywhere in the interior.
        Weight whole(0), mined(0), free(0);
        for (size_t held = 0; held < length; ++held) {
            const Weight through = prefix[held] * rest_[held];
            if (!is_reached(through)) continue;
            const int inside = total.mines - total.fewest - int(held);
            whole += through;
            mined += through * Weight(inside);
            free += through * Weight(frontier.interior_cells - inside);
        }
        if (!is_reached(whole)) return false;
        whole_ = whole;
        odds.back() = judge(mined, free);

        // 3. Walk back: `rest_` is what all later components and the interior make of a count.
        for (int which = components - 1; which >= 0; --which) {
            const int counts = trellis.end_of(which).counts;
            length -= counts - 1;
            prefix -= length;
            ahead_.resize(counts);
            behind_.assign(length, Weight(0));
            for (int own = 0; own < counts; ++own) {
                ahead_[own] = dot(prefix, &rest_[own], length);
                add_scaled(behind_.data(), &rest_[own], length, layouts_of(which)[own]);
            }
            std::copy(behind_.begin(), behind_.end(), rest_.begin());
            weigh_backward(trellis, which, budget, odds);
        }
        return true;
    }

    // What all layouts weigh, after weighing with a total.
    Wide whole() const { return Wide(whole_); }

private:
    static constexpr int64_t kStepsPerProduct = sizeof(Weight) == sizeof(double) ? 1 : 4;
    static constexpr int64_t kStepsPerEdge = 8;
    static constexpr double kChoose[9][9] = {{1},
                                             {1, 1},
                                             {1, 2, 1},
                                             {1, 3, 3, 1},
                                             {1, 4, 6, 4, 1},
                                             {1, 5, 10, 10, 5, 1},
                                             {1, 6, 15, 20, 15, 6, 1},
                                             {1, 7, 21, 35, 35, 21, 7, 1},
                                             {1, 8, 28, 56, 70, 56, 28, 8, 1}};

    // For each state, how many partial layouts reach it with each count of mines.
    void count_forward(const Trellis& trellis, int components, Budget& budget, Memory& memory) {
        size_t stored = 0, widest = 0;
        for (int which = 0; which < components; ++which) {
            stored += 1;
            for (const Layer& layer : trellis.component(which)) {
                stored += layer.weights;
                widest = std::max(widest, layer.weights);
            }
        }
        memory.take((stored + 2 * widest) * sizeof(Weight));
        reached_.assign(stored, Weight(0));
        ahead_.reserve(widest);
        behind_.reserve(widest);
        ends_.clear();

        Weight* before = reached_.data();
        for (int which = 0; which < components; ++which) {
            *before = Weight(1);
            const State* states = &Trellis::kOrigin;
            Weight* after = before + 1;
            for (const Layer& layer : trellis.component(which)) {
                spend_on(layer, budget);
                for (const Edge edge : layer.edges) {
                    const State& from = states[edge.from];
                    add_scaled(after + landing(from, edge, layer), before + from.offset,
                               from.counts, Weight(kChoose[layer.cells][edge.mines]));
                }
                states = layer.states.data();
                before = after;
                after += layer.weights;
            }
            ends_.push_back(before);
            before = after;
        }
    }

    // `ahead_` comes in as what a layout of the component weighs, by its mines.
    void weigh_backward(const Trellis& trellis, int which, Budget& budget,
                        std::vector<Odds>& odds) {
        const Span<Layer> layers = trellis.component(which);
        const Weight* before = layouts_of(which);
        for (int at = layers.size - 1; at >= 0; --at) {
            const Layer& layer = layers[at];
            spend_on(layer, budget);
            const State* states = at > 0 ? layers[at - 1].states.data() : &Trellis::kOrigin;
            const size_t weights = at > 0 ? layers[at - 1].weights : 1;
            before -= weights;
            behind_.assign(weights, Weight(0));
            Weight mined(0), free(0);
            for (const Edge edge : layer.edges) {
                const State& from = states[edge.from];
                const Weight* onward = &ahead_[landing(from, edge, layer)];
                const Weight ways(kChoose[layer.cells][edge.mines]);
                Weight through(0);
                for (int count = 0; count < from.counts; ++count) {
                    const Weight weight = ways * onward[count];
                    behind_[from.offset + count] += weight;
                    through += before[from.offset + count] * weight;
                }
                mined += through * Weight(int(edge.mines));
                free += through * Weight(layer.cells - int(edge.mines));
            }
            odds[layer.group] = judge(mined, free);
            ahead_.swap(behind_);
        }
    }

    // Where the first weight of `from` lands among the layer's weights.
    static size_t landing(const State& from, Edge edge, const Layer& layer) {
        const State& to = layer.states[edge.to];
        return to.offset + size_t(from.fewest + int(edge.mines) - to.fewest);
    }

    static void spend_on(const Layer& layer, Budget& budget) {
        budget.spend(kStepsPerEdge * layer.edges.size() + 2 * kStepsPerProduct * layer.weights);
    }

    static Odds judge(Weight mined, Weight free) {
        if (!is_reached(mined)) return {Verdict::Safe, 0};
        if (!is_reached(free)) return {Verdict::Mine, 1};
        free += mined;
        // Rounding must not make a doubt look like a certainty.
        return {Verdict::Unsure, std::clamp(share(mined, free), 0x1p-1074, 1 - 0x1p-53)};
    }

    static void add_scaled(Weight* sums, const Weight* terms, size_t count, Weight factor) {
        for (size_t at = 0; at < count; ++at) sums[at] += terms[at] * factor;
    }

    static Weight dot(const Weight* left, const Weight* right, size_t count) {
        Weight sum(0);
        for (size_t at = 0; at < count; ++at) sum += left[at] * right[at];
        return sum;
    }

    const Weight* layouts_of(int which) const { return ends_[which]; }

    std::vector<Weight> reached_, prefixes_, rest_, ahead_, behind_;
    std::vector<const Weight*> ends_;
    Weight whole_{0};
};

}  // namespace demine
