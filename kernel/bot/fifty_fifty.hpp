// Coin flips: those that are here already, and those that may be waiting.
#pragma once

#include <vector>

#include "bot/desk.hpp"

namespace demine::bot {

// A cell of a 50/50 that no number can ever settle, or kNoCell. Waiting cannot help with it, and
// its result may help elsewhere.
int unavoidable_fifty_fifty(Desk& desk, const Outlook& outlook, Budget& budget);

// For each cell, the chance that it is a mine in a layout which holds a 50/50 that this cell is
// part of or walls in. Half of those layouts are lost anyway, so that risk comes cheap.
void weigh_hidden_fifty_fifties(Desk& desk, const Outlook& outlook, Budget& budget,
                                std::vector<double>& doomed);

}  // namespace demine::bot
