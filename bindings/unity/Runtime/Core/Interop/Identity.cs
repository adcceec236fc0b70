using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace LibTween.Interop
{
    /// <summary>One property of one object.</summary>
    internal readonly struct Identity
    {
        /// <summary>Compiled ahead of time, the default comparer would box each key.</summary>
        public static readonly IEqualityComparer<Identity> Comparer = new SameReferences();

        public readonly object Target;
        private readonly ITargetSource source;

        public Identity(object target, ITargetSource source) => (Target, this.source) = (target, source);

        private sealed class SameReferences : IEqualityComparer<Identity>
        {
            public bool Equals(Identity a, Identity b) => a.Target == b.Target && a.source == b.source;

            public int GetHashCode(Identity key) =>
                RuntimeHelpers.GetHashCode(key.Target) * 31 + RuntimeHelpers.GetHashCode(key.source);
        }
    }
}
