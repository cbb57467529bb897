// A JSON value, which can be read from text and written as one line.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Asking for a field that is missing, or for the wrong type, throws std::runtime_error.
class Json {
 public:
  Json() = default;  // null
  Json(bool value) : type_(Type::Boolean), number_(value) {}
  Json(int value) : type_(Type::Number), number_(value) {}
  Json(double value) : type_(Type::Number), number_(value) {}
  Json(std::string value) : type_(Type::String), text_(std::move(value)) {}
  Json(const char* value) : Json(std::string(value)) {}

  // Json::array(cities), for any container of what a Json can be made from.
  template <typename Container>
  static Json array(const Container& items) {
    Json json(Type::Array);
    json.items_.assign(items.begin(), items.end());
    return json;
  }

  // Json::object({{"plant", 4}, {"bid", 5}})
  static Json object(std::initializer_list<std::pair<std::string, Json>> fields = {}) {
    Json json(Type::Object);
    for (const auto& [key, value] : fields) json.set(key, value);
    return json;
  }

  static Json parse(std::string_view text);

  bool boolean() const { return as(Type::Boolean, "a boolean").number_ != 0; }
  double number() const { return as(Type::Number, "a number").number_; }
  int integer() const { return static_cast<int>(number()); }
  const std::string& string() const { return as(Type::String, "a string").text_; }
  const std::vector<Json>& items() const { return as(Type::Array, "an array").items_; }
  const std::vector<std::string>& keys() const { return as(Type::Object, "an object").keys_; }
  int size() const { return static_cast<int>(items().size()); }
  bool has(std::string_view key) const { return position(key) < keys_.size(); }

  const Json& operator[](int index) const {
    if (index < 0 || index >= size()) fail("no item " + std::to_string(index));
    return items_[index];
  }

  const Json& operator[](std::string_view key) const {
    if (!has(key)) fail("no field \"" + std::string(key) + '"');
    return items_[position(key)];
  }

  void set(const std::string& key, Json value) {
    if (has(key)) {
      items_[position(key)] = std::move(value);
    } else {
      keys_.push_back(key);
      items_.push_back(std::move(value));
    }
  }

  std::string dump() const {
    if (type_ == Type::Null) return "null";
    if (type_ == Type::Boolean) return boolean() ? "true" : "false";
    if (type_ == Type::String) return quote(text_);
    if (type_ == Type::Number) {
      char digits[32];
      std::snprintf(digits, sizeof digits, "%.17g", number_);
      return std::isfinite(number_) ? digits : "null";
    }
    std::string text;
    for (std::size_t i = 0; i < items_.size(); ++i) {
      if (i > 0) text += ',';
      if (type_ == Type::Object) text += quote(keys_[i]) + ':';
      text += items_[i].dump();
    }
    return type_ == Type::Object ? '{' + text + '}' : '[' + text + ']';
  }

 private:
  enum class Type { Null, Boolean, Number, String, Array, Object };
  class Parser;

  explicit Json(Type type) : type_(type) {}

  std::size_t position(std::string_view key) const {
    return std::find(keys().begin(), keys().end(), key) - keys().begin();
  }

  const Json& as(Type type, const char* name) const {
    if (type_ != type) fail(std::string("expected ") + name);
    return *this;
  }

  [[noreturn]] void fail(const std::string& problem) const {
    throw std::runtime_error("JSON: " + problem + " in " + dump().substr(0, 200));
  }

  static std::string quote(const std::string& text) {
    std::string result = "\"";
    for (const char c : text) {
      if (static_cast<unsigned char>(c) < 0x20) {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(c));
        result += escape;
      } else {
        if (c == '"' || c == '\\') result += '\\';
        result += c;
      }
    }
    return result + '"';
  }

  Type type_ = Type::Null;
  double number_ = 0;
  std::string text_;
  std::vector<std::string> keys_;  // an object's, in step with items_
  std::vector<Json> items_;
};

class Json::Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  Json document() {
    Json json = value();
    skip_space();
    if (!rest_.empty()) fail("the end");
    return json;
  }

 private:
  Json value() {
    if (token("{")) return object();
    if (token("[")) return array();
    if (token("\"")) return string();
    if (token("true")) return true;
    if (token("false")) return false;
    if (token("null")) return {};
    return number();
  }

  Json object() {
    Json json(Type::Object);
    if (token("}")) return json;
    do {
      if (!token("\"")) fail("a key");
      const std::string key = string();
      if (!token(":")) fail("':'");
      json.set(key, value());
    } while (token(","));
    if (!token("}")) fail("',' or '}'");
    return json;
  }

  Json array() {
    Json json(Type::Array);
    if (token("]")) return json;
    do {
      json.items_.push_back(value());
    } while (token(","));
    if (!token("]")) fail("',' or ']'");
    return json;
  }

  double number() {
    const char* start = rest_.data();
    take("-");
    if (!take("0")) digits();
    if (take(".")) digits();
    if (take("e") || take("E")) {
      if (!take("+")) take("-");
      digits();
    }
    return std::strtod(std::string(start, rest_.data()).c_str(), nullptr);
  }

  void digits() {
    if (skip("0123456789") == 0) fail("a value");
  }

  std::string string() {
    constexpr std::string_view escapes = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
    std::string text;
    while (!take("\"")) {
      if (take("\\u")) {
        append_utf8(text, code_point());
      } else if (take("\\")) {
        const std::size_t index = escapes.find(next());
        if (index == escapes.npos) fail("an escape");
        text += meanings[index];
      } else {
        text += next();
      }
    }
    return text;
  }

  unsigned code_point() {
    const unsigned high = hex();
    if (high < 0xD800 || high > 0xDFFF) return high;
    const unsigned low = high < 0xDC00 && take("\\u") ? hex() : 0;
    if (low < 0xDC00 || low > 0xDFFF) fail("a surrogate pair");
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
  }

  unsigned hex() {
    const std::string four{next(), next(), next(), next()};
    if (four.find_first_not_of("0123456789abcdefABCDEF") != four.npos) fail("four hex digits");
    return static_cast<unsigned>(std::stoul(four, nullptr, 16));
  }

  static void append_utf8(std::string& text, unsigned code) {
    constexpr unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text += static_cast<char>(leads[tail] | (code >> (6 * tail)));
    while (tail-- > 0) text += static_cast<char>(0x80 | ((code >> (6 * tail)) & 0x3F));
  }

  // One character of a string.
  char next() {
    if (rest_.empty() || static_cast<unsigned char>(rest_[0]) < 0x20) fail("a closing quote");
    const char c = rest_[0];
    rest_.remove_prefix(1);
    return c;
  }

  bool take(std::string_view word) {
    if (rest_.substr(0, word.size()) != word) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  bool token(std::string_view word) {
    skip_space();
    return take(word);
  }

  void skip_space() { skip(" \t\r\n"); }

  std::size_t skip(std::string_view characters) {
    const std::size_t length = std::min(rest_.find_first_not_of(characters), rest_.size());
    rest_.remove_prefix(length);
    return length;
  }

  [[noreturn]] void fail(const std::string& wanted) const {
    throw std::runtime_error("JSON: expected " + wanted + " at '" +
                             std::string(rest_.substr(0, 40)) + "'");
  }

  std::string_view rest_;
};

inline Json Json::parse(std::string_view text) { return Parser(text).document(); }
