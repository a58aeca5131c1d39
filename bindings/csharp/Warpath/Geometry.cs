using System;

namespace Warpath
{
    public partial struct Vec2
    {
        /// <summary>A vector of two numbers.</summary>
        public Vec2(float x, float y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct Vec3
    {
        /// <summary>A vector of three numbers.</summary>
        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Point
    {
        /// <summary>The topmost usable layer at a place.</summary>
        public Point(float x, float y) : this() => (X, Y) = (x, y);

        /// <summary>The layer at a place that is nearest to a height.</summary>
        public Point(float x, float y, float height) : this(x, y) => (Height, HasHeight) = (height, true);

        /// <summary>The topmost usable layer at a position.</summary>
        public static implicit operator Point(Vec2 position) => new Point(position.X, position.Y);

        /// <summary>The layer that a position or a path's corner is on.</summary>
        public static implicit operator Point(Vec3 place) => new Point(place.X, place.Y, place.Z);
    }

    public partial struct MaybePlace
    {
        internal readonly Vec3? OrNull() => Exists ? Place : (Vec3?)null;
    }

    public partial struct CellRect
    {
        /// <summary>The cells from a north-west one on.</summary>
        public CellRect(uint x, uint y, uint width, uint height) => (X, Y, Width, Height) = (x, y, width, height);
    }

    public partial struct Shape
    {
        /// <summary>A rectangle about a centre, turned from +x towards +y.</summary>
        public static Shape Rectangle(Vec2 centre, Vec2 size, float degrees = 0) =>
            new Shape { Centre = centre, Size = size, Degrees = degrees };

        /// <summary>A circle.</summary>
        public static Shape Circle(Vec2 centre, float radius) => new Shape { Centre = centre, Radius = radius };
    }

    public partial struct Shot
    {
        /// <summary>A shot between two places, perhaps at an obstacle.</summary>
        public Shot(Vec3 from, Vec3 to, ObstacleId? target = null) : this() =>
            (From, To, Target, HasTarget) = (from, to, target ?? default, target.HasValue);
    }

    public partial struct Target
    {
        /// <summary>A point to choose.</summary>
        public static implicit operator Target(Point point) => new Target { Point = point };

        /// <summary>An obstacle's rim to choose.</summary>
        public static implicit operator Target(ObstacleId obstacle) =>
            new Target { Obstacle = obstacle, IsObstacle = true };
    }
}
