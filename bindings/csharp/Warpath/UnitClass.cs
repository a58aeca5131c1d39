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

        /// <summary>Sets its speed factor on a terrain. 0 keeps it out.</summary>
        public readonly UnitClass WithSpeedOn(TerrainKind terrain, float factor)
        {
            if ((int)terrain >= TerrainCount)
            {
                throw new ArgumentOutOfRangeException(nameof(terrain), terrain, "There is no such terrain.");
            }
            UnitClass copy = this;
            copy.speed_on[(int)terrain] = factor;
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

        /// <summary>Sets its mass. Of two friends that press on each other, the lighter gives way.</summary>
        public readonly UnitClass WithMass(float mass)
        {
            UnitClass copy = this;
            copy.mass = mass;
            return copy;
        }

        /// <summary>Limits how fast it gains and sheds speed, in cells a second, each second.</summary>
        public readonly UnitClass WithAcceleration(float acceleration)
        {
            UnitClass copy = this;
            copy.acceleration = acceleration;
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

        /// <summary>Makes it go straight over everything, and meet only other flyers.</summary>
        public readonly UnitClass Flying(bool flying = true)
        {
            UnitClass copy = this;
            copy.flying = flying;
            return copy;
        }
    }
}
