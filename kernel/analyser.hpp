// Exact analysis of a position. demine.solver.reference is the same method in plain Python.
#pragma once

#include <vector>

#include "board.hpp"
#include "budget.hpp"
#include "frontier.hpp"
#include "trellis.hpp"
#include "weigher.hpp"

namespace demine {

// Keeps its buffers, so that analysing many positions allocates almost nothing.
class Analyser {
public:
    Outcome analyse(const Board& board, Budget& budget);

    // After Solved, for each cell in reading order. An open cell's probability is zero.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }
    const std::vector<double>& probabilities() const { return probabilities_; }
    double interior_probability() const { return odds_.back().probability; }
    // After Solved with a total: how many layouts fit.
    Wide layouts();

    // After NumbersConflict: the index of a number in or near the conflict.
    int culprit() const { return culprit_; }
    // After TotalConflicts: the range of totals that the numbers allow, which may have gaps.
    int fewest_mines() const { return frontier_.settled_mines + fewest_; }
    int most_mines() const { return frontier_.settled_mines + most_ + frontier_.interior_cells; }

    // Gives back the buffers if the last analysis made them large. This discards its results.
    void shrink();

private:
    Outcome solve(const Board& board, Budget& budget);
    int64_t weigh_interior(const Board& board);
    void write_cells(const Board& board);

    Frontier frontier_;
    Trellis trellis_;
    Weigher<double> weigher_;
    Weigher<Wide> wide_weigher_;
    Memory memory_;
    std::vector<Wide> interior_weights_;
    std::vector<Odds> odds_;
    std::vector<Verdict> verdicts_;
    std::vector<double> probabilities_;
    std::vector<Wide> factorials_, inverse_factorials_;
    Wide whole_;  // In units of the interior's layouts with `most_inside_` mines.
    int most_inside_ = 0;
    int culprit_ = 0;
    int fewest_ = 0;  // Mines that the groups can hold.
    int most_ = 0;
    size_t buffered_bytes_ = 0;
};

}  // namespace demine
