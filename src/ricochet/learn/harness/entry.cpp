// The learner's file, compiled apart from the harness so that their names and macros never meet.
#include <string>
#include <vector>

using RicochetBoard = std::vector<std::string>;
using RicochetAnswer = long long;

#define main ricochet_unused_main
#include "solution.cpp"

RicochetAnswer ricochet_call(RicochetBoard& ricochet_board) { return solution(ricochet_board); }
