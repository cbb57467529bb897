"""Points joined by straight lines that never cross, in exact integer arithmetic."""

from math import isqrt

Point = tuple[int, int]


class Drawing:
    """Points and lines. A line stays `clearance` from all points but its ends, so none overlap."""

    def __init__(self, clearance: int) -> None:
        self.clearance = clearance
        self.points: list[Point] = []
        self.lines: list[tuple[int, int]] = []
        """Pairs of indices into `points`, the lower first."""

    def branch(self, parent: int, point: Point, room: int) -> bool:
        """Add a point and its line to `parent`, if both fit and no point is within `room`."""
        points = self.points
        x = point[0]
        if (
            any(abs(x - p[0]) < room and distance(point, p) < room for p in reversed(points))
            or any(self._grazes(points[a], points[b], point) for a, b in self.lines)
            or not self._is_clear(points[parent], point)
        ):
            return False
        self.lines.append((parent, len(points)))
        points.append(point)
        return True

    def join(self, a: int, b: int) -> None:
        """Add a line, if it is new and it fits."""
        if (a, b) not in self.lines and self._is_clear(self.points[a], self.points[b]):
            self.lines.append((a, b))

    def length(self, a: int, b: int) -> int:
        return distance(self.points[a], self.points[b])

    def span(self) -> int:
        """The greater of the width and the height."""
        xs, ys = [x for x, _ in self.points], [y for _, y in self.points]
        return max(max(xs) - min(xs), max(ys) - min(ys))

    def fitted(self, side: int) -> list[Point]:
        """The points, moved and scaled to span a square that has a corner at the origin."""
        left, top = map(min, zip(*self.points, strict=True))
        span = self.span()
        return [((x - left) * side // span, (y - top) * side // span) for x, y in self.points]

    def _is_clear(self, a: Point, b: Point) -> bool:
        points = self.points
        sides = [_side(a, b, point) for point in points]
        return not any(
            sides[c] * sides[d] < 0
            and _side(points[c], points[d], a) * _side(points[c], points[d], b) < 0
            for c, d in self.lines
        ) and not any(self._grazes(a, b, point) for point in points)

    def _grazes(self, a: Point, b: Point, point: Point) -> bool:
        """Whether `point` is too close beside the line. Past its ends, `room` keeps points away."""
        x, y = b[0] - a[0], b[1] - a[1]
        square = x * x + y * y
        along = (point[0] - a[0]) * x + (point[1] - a[1]) * y
        return 0 < along < square and _side(a, b, point) ** 2 < self.clearance**2 * square


def distance(a: Point, b: Point) -> int:
    """The distance between two points, rounded down."""
    return isqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


def _side(a: Point, b: Point, point: Point) -> int:
    """The signed distance of `point` from the line through `a` and `b`, times their distance."""
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
