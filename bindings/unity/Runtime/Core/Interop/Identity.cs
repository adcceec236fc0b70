using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace LibTween.Interop
{
    /// <summary>One property of one object.</summary>
    internal readonly struct Identity
    {
        /// <summary>Compiled ahead of time, the default comparer would box each key.</summary>
        public static readonly IEqualityComparer<Identity> Comparer = new SameReferences();

        private readonly object target, property;

        public Identity(object target, object property) => (this.target, this.property) = (target, property);

        private sealed class SameReferences : IEqualityComparer<Identity>
        {
            public bool Equals(Identity a, Identity b) => a.target == b.target && a.property == b.property;

            public int GetHashCode(Identity key) =>
                RuntimeHelpers.GetHashCode(key.target) * 31 + RuntimeHelpers.GetHashCode(key.property);
        }
    }
}
