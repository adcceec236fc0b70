using System;
using System.Collections.Generic;
using static LibTween.Interop.Native;

namespace LibTween.Interop
{
    /// <summary>Fetches the library's lists of handles, through a buffer that the next list reuses.</summary>
    // Unsafe: the buffer is pinned for each call, which is told its true size, and a filter outlives its call.
    internal sealed unsafe class Listing
    {
        private readonly TweenManager manager;
        private readonly List<Tween> family = new List<Tween>();
        private ulong[] ids = new ulong[16];

        public Listing(TweenManager manager) => this.manager = manager;

        /// <summary>It stores as many as fit, and returns how many there are.</summary>
        private delegate uint Query(ulong subject, NativeFilter* filter, ulong* room, uint capacity);

        public void AddRoots(List<Tween> list) =>
            Add(list, Fetch(static (id, _, room, size) => tween_manager_get_roots(id, room, size), manager.Id));

        public void AddChildren(List<Tween> list, ulong timeline) =>
            Add(list, Fetch(static (id, _, room, size) => tween_timeline_get_children(id, room, size), timeline));

        /// <summary>An animation and all that is in it, in a list that the next call reuses.</summary>
        public List<Tween> WithDescendants(Tween top)
        {
            Emptied(family).Add(top);
            for (int i = 0; i < family.Count; i++)
            {
                if (family[i].TryCast(out Timeline _)) AddChildren(family, family[i].Id);
            }
            return family;
        }

        public void AddMatches(List<Tween> list, NativeFilter filter)
        {
            filter.size = (uint)sizeof(NativeFilter);
            Query find = static (id, wanted, room, size) => tween_manager_find(id, wanted, room, size);
            Add(list, Fetch(find, manager.Id, &filter));
        }

        public void AddClocks(List<TweenClock> list)
        {
            uint count = Fetch(static (id, _, room, size) => tween_manager_get_clocks(id, room, size), manager.Id);
            for (int i = 0; i < count; i++) list.Add(new TweenClock(manager, ids[i]));
        }

        /// <summary>A list of the caller's, ready to be filled.</summary>
        public static List<T> Emptied<T>(List<T> results)
        {
            (results ?? throw new ArgumentNullException(nameof(results))).Clear();
            return results;
        }

        private void Add(List<Tween> list, uint count)
        {
            for (int i = 0; i < count; i++) list.Add(new Tween(manager, ids[i]));
        }

        private uint Fetch(Query query, ulong subject, NativeFilter* filter = null)
        {
            while (true)
            {
                uint count;
                fixed (ulong* room = ids) count = manager.Counted(query(subject, filter, room, (uint)ids.Length));
                if (count <= ids.Length) return count;
                ids = new ulong[count * 2];
            }
        }
    }
}
