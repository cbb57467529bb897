CXXFLAGS ?= -O2 -g -Wall -Wextra -D_GLIBCXX_ASSERTIONS
OBJECTS := $(patsubst %.cpp,%.o,$(wildcard *.cpp))

bot: $(OBJECTS)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

%.o: %.cpp $(wildcard *.hpp)
	$(CXX) -std=c++17 $(CPPFLAGS) $(CXXFLAGS) -c -o $@ $<

.PHONY: clean
clean:
	rm -f bot $(OBJECTS)
