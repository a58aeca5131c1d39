using System;
using static Warpath.NativeMethods;

namespace Warpath
{
    public unsafe partial struct UnitClass
    {
        private const int TerrainCount = 32;

        /// <summary>A disc that steps 0.5, is 2 tall, and crosses every terrain but water at full speed.</summary>
        public UnitClass(float radius, float speed)
        {
            UnitClass made;
            Check(warpath_class_init(&made, (nuint)sizeof(UnitClass), radius, speed));
            this = made;
        }

        /// <summary>In cells.</summary>
        public readonly float Radius => radius;

        /// <summary>In cells a second.</summary>
        public readonly float Speed => speed;

        /// <summary>Its speed factor on a terrain, or -1 while that is left at its default.</summary>
        public readonly float SpeedOn(TerrainKind terrain) => speed_on[IndexOf(terrain)];

        /// <summary>Sets its speed factor on a terrain. 0 keeps it out.</summary>
        public readonly UnitClass WithSpeedOn(TerrainKind terrain, float factor)
        {
            UnitClass copy = this;
            copy.speed_on[IndexOf(terrain)] = factor;
            return copy;
        }

        /// <summary>Sets the greatest rise or drop that it crosses, and the headroom that it needs.</summary>
        public readonly UnitClass WithBody(float maxStep, float height)
        {
            UnitClass copy = this;
            copy.max_step = maxStep;
            copy.height = height;
            return copy;
        }

        /// <summary>Has it move along its heading, and turn at so many degrees a second.</summary>
        public readonly UnitClass WithSteering(float turnRate, float turnRadius = 0, float reverseSpeed = 0)
        {
            UnitClass copy = this;
            copy.turn_rate = turnRate;
            copy.turn_radius = turnRadius;
            copy.reverse_speed = reverseSpeed;
            return copy;
        }

        private static int IndexOf(TerrainKind terrain) => (int)terrain < TerrainCount
            ? (int)terrain
            : throw new ArgumentOutOfRangeException(nameof(terrain), terrain, "There is no such terrain.");
    }
}
