using static Warpath.NativeMethods;

namespace Warpath
{
    public unsafe partial struct EngineSpace
    {
        /// <summary>Cells of a size in the engine's units, with the map's north-west corner on a place.</summary>
        public EngineSpace(EngineAxes axes, float cellSize, Vec3 origin = default) =>
            (this.axes, cell_size, this.origin) = ((uint)axes, cellSize, origin);

        /// <summary>The engine's place for x, y and height.</summary>
        public readonly Vec3 ToEngine(Vec3 place)
        {
            Check(warpath_place_to_engine(this, place, &place));
            return place;
        }

        /// <summary>x, y and height for a place of the engine.</summary>
        public readonly Vec3 ToMap(Vec3 place)
        {
            Check(warpath_place_to_map(this, place, &place));
            return place;
        }

        /// <summary>The engine's turn about its up axis, in radians, that takes +x onto a heading.</summary>
        public readonly float YawOf(Vec2 heading)
        {
            float yaw;
            Check(warpath_yaw_of(this, heading, &yaw));
            return yaw;
        }

        /// <summary>The degrees on the map for a yaw in radians, as facings and shapes take them.</summary>
        public readonly float YawToDegrees(float yaw)
        {
            float degrees;
            Check(warpath_yaw_to_degrees(this, yaw, &degrees));
            return degrees;
        }
    }
}
