# -g1 is enough for stack traces, and builds sooner. Use -g to see variables in a debugger.
CXXFLAGS ?= -O2 -g1 -Wall -Wextra -D_GLIBCXX_ASSERTIONS
OBJECTS := $(patsubst %.cpp,%.o,$(wildcard *.cpp))

bot: $(OBJECTS)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

%.o: %.cpp $(wildcard *.hpp)
	$(CXX) -std=c++17 $(CPPFLAGS) $(CXXFLAGS) -c -o $@ $<

.PHONY: clean
clean:
	rm -f bot $(OBJECTS)
