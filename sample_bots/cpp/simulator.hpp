// A client of the arena's rules engine: see docs/simulator.md, which lists each reply's fields.
#pragma once

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "json.hpp"

extern char** environ;

// The engine's process, which ends with this object. A refused call throws std::runtime_error.
class Simulator {
 public:
  // Launches the engine. Call `start` next.
  Simulator() {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) fail(errno);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    char program[] = "arena-simulator";
    char* const arguments[] = {program, nullptr};
    const int error = posix_spawnp(&child_, program, &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
    if (error != 0) {
      close(socket_);
      fail(error);
    }
  }

  ~Simulator() {
    shutdown(socket_, SHUT_RDWR);
    close(socket_);
    waitpid(child_, nullptr, 0);
  }

  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;

  // Sets the board and the rules, and releases all games.
  void start(const Json& board, const Json& rules) {
    call("start", {{"board", board}, {"rules", rules}});
  }

  // Makes a game that looks like `view`, with the hidden cards dealt from `seed`.
  Json deal(const Json& view, std::uint32_t seed) {
    return call("deal", {{"view", view}, {"seed", seed}});
  }

  // A game's position, with what is legal in it.
  Json options(int game) { return call("options", {{"game", game}}); }

  // Plays moves in a game, or in a new copy of it. If one is illegal, none is played.
  Json apply(int game, const std::vector<Json>& moves, bool copy = false) {
    return call("apply", {{"game", game}, {"moves", moves}, {"copy", copy}});
  }

  // Frees games that are no longer needed.
  void release(const std::vector<int>& games) { call("release", {{"games", games}}); }

  // Plays each move and then the rest of the game, on the same deals of the hidden cards.
  // `settings` are such as {{"playouts", 50}, {"time_ms", 400}}. Returns the candidates.
  Json evaluate(const Json& view, const std::vector<Json>& moves, Json settings) {
    settings["view"] = view;
    settings["moves"] = moves;
    return call("evaluate", settings).at("candidates");
  }

 private:
  Json call(const char* kind, const Json& request) {
    const std::string line = Json::object({{kind, request}}).dump() + "\n";
    for (std::size_t sent = 0; sent < line.size();) {
      const ssize_t count = send(socket_, line.data() + sent, line.size() - sent, MSG_NOSIGNAL);
      if (count < 0 && errno != EINTR) fail(errno);
      if (count > 0) sent += count;
    }
    std::string text;
    while (text.empty() || text.back() != '\n') {
      char buffer[8192];
      const ssize_t count = read(socket_, buffer, sizeof buffer);
      if (count == 0) throw std::runtime_error("The simulator did not reply");
      if (count < 0 && errno != EINTR) fail(errno);
      if (count > 0) text.append(buffer, count);
    }
    Json reply = Json::parse(text);
    if (reply.contains("error")) throw std::runtime_error(reply.at("error").get<std::string>());
    return reply;
  }

  [[noreturn]] static void fail(int error) {
    throw std::system_error(error, std::generic_category(), "arena-simulator");
  }

  pid_t child_ = 0;
  int socket_ = -1;
};
