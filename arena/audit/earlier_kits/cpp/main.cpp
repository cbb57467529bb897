// Serves the strategy to the referee: a line of JSON in on stdin, a line of JSON out on stdout.

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <iostream>
#include <optional>
#include <string>

#include "json.hpp"
#include "strategy.hpp"

#if __has_include(<execinfo.h>)
#include <execinfo.h>

// An uncaught exception gets here too, as SIGABRT, with its stack intact.
static void print_stack_trace(int number) {
  std::signal(number, SIG_DFL);
  void* frames[32];
  backtrace_symbols_fd(frames, backtrace(frames, 32), STDERR_FILENO);
  std::raise(number);
}

static void trace_crashes() {
  for (const int number : {SIGABRT, SIGFPE, SIGSEGV}) std::signal(number, print_stack_trace);
}
#else
static void trace_crashes() {}
#endif

// Keeps the real stdout for replies, and sends whatever else is printed there to stderr.
static std::FILE* reserve_stdout() {
  std::FILE* replies = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  return replies;
}

int main() {
  trace_crashes();
  std::FILE* replies = reserve_stdout();
  std::optional<Strategy> strategy;
  for (std::string line; std::getline(std::cin, line);) {
    const Json call = Json::parse(line);
    Json reply = Json::object();
    if (call.has("start")) {
      strategy.emplace(call["start"]);
    } else if (call.has("decide")) {
      const Json& request = call["decide"];
      reply.set("game_id", request["game_id"]);
      reply.set("decision_id", request["decision_id"]);
      reply.set("move", strategy.value().decide(request).value_or(request["default_move"]));
    } else if (call.has("end")) {
      // Start begins afresh, so a league may keep this process for another game.
      reply.set("reusable", true);
    }
    std::fprintf(replies, "%s\n", reply.dump().c_str());
    std::fflush(replies);
  }
}
