using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace LibTween.Tests
{
    internal sealed class InspectionTests : Fixture
    {
        private readonly List<Tween> found = new List<Tween> { default };

        public void AnimationsAreFoundByOwnerTagAndName()
        {
            Tween child = X.To(1, 1).SetName("tür").SetTag(7), other = XOf(new Body()).To(1, 1).SetTag(7);
            Tween chain = tweens.CreateFor(body).Append(child);
            void Finds(object owner, ulong tag, string name, params Tween[] expected)
            {
                tweens.Find(found, owner, tag, name);
                True(found.SequenceEqual(expected));
            }
            Finds(null, 0, null, child, other, chain);
            Finds(body, 0, null, child, chain);
            Finds(null, 7, null, child, other);
            Finds(body, 7, null, child);
            Finds(null, 0, "tür", child);
            Finds(new Body(), 0, null);
            Throws<ArgumentNullException>(() => tweens.Find(null));
            Refused(TweenError.Limit, () => tweens.Find(found, name: new string('x', 70_000)));
        }

        public void ATargetListsItsTweensAsTheyWrite()
        {
            X.GetTweens(found);
            Equal(0, found.Count);
            Tween waiting = X.To(1, 1).SetDelay(5), shake = X.Shake(1, 1);
            Tween winner = X.To(1, 1).SetDelay(0.25), loser = X.To(1, 1);
            XOf(new Body()).To(1, 1);
            tweens.Update(0.5);
            X.GetTweens(found);
            True(found.SequenceEqual(new[] { loser, winner, shake, waiting }));
            True(found[2].GetInfo().IsAdditive && !found[1].GetInfo().IsAdditive);
        }

        public void LongListsComeWhole()
        {
            Tween[] made = Enumerable.Range(0, 1000).Select(_ => tweens.Interval(1)).ToArray();
            True(tweens.GetRoots().SequenceEqual(made));
        }

        public void AFoundTweenTellsWhatItMovesAndHow()
        {
            var owner = new object();
            Tween tween = X.FromTo(2, 6, 1).SetEase(Ease.InQuad).SetOwner(owner);
            Equal((body, owner, "Quad.In"), (tween.GetTarget(), tween.GetOwner(), tween.GetEaseText()));
            True(tween.TryCast(out Tween<float> typed) && typed.TryGetEnds(out _, out _));
            typed.TryGetEnds(out float start, out float end);
            typed.TryGetValueAt(0.5, out float middle);
            Equal((2f, 3f, 6f), (start, middle, end));
            True(!tween.TryCast(out Tween<int> _) && !tween.TryCast(out Tween<Vector2> _));
            True(!tween.TryCast(out Timeline _) && !tween.TryCast(out TweenQueue _));
            tween.Kill();
            Equal((null, null, ""), (tween.GetTarget(), tween.GetOwner(), tween.GetEaseText()));
            True(!tween.TryCast(out Tween<float> _) && !typed.TryGetEnds(out _, out _));
        }

        public void AnElementsTargetIsItsArray()
        {
            float[][] arrays = { new float[3], new float[3], new float[3] };
            var made = arrays.Select((array, i) => tweens.Target(array, i).To(1, 1).SetOwner(null)).ToArray();
            True(made.Select(tween => tween.GetTarget()).SequenceEqual(arrays));
            Equal((null, null), (made[0].GetOwner(), tweens.Value(0f, 1f, 1, body, static (_, _) => { }).GetTarget()));
        }

        public void ATimelineTellsItsLayout()
        {
            Tween made = tweens.CreateTimeline().AddLabel("in").AppendInterval(2).AddLabel("süd")
                .Append(X.To(1, 1).SetLoops(2, LoopStyle.Yoyo, gap: 0.5));
            True(made.TryCast(out Timeline timeline) && !made.TryCast(out Tween<float> _));
            Equal("in süd", string.Join(" ", timeline.GetLabels()));
            Equal(("", null), (made.GetEaseText(), made.GetTarget()));
            timeline.GetChildren(found);
            TweenInfo info = found.Single().GetInfo();
            Equal((2, 0.5, LoopStyle.Yoyo), (info.Start, info.Gap, info.LoopStyle));
            Equal(0, default(Timeline).GetLabels().Length);
        }

        public void ClocksAndTheLastUpdateAreDescribed()
        {
            TweenClock slow = tweens.SimulationClock.CreateChild().SetScale(0.5).SetMaxStep(0.25);
            X.To(1, 1).On(TweenEvents.Begin, static _ => { });
            tweens.Update(0.5);
            var clocks = new List<TweenClock>();
            tweens.GetClocks(clocks);
            True(clocks.SequenceEqual(new[] { tweens.SimulationClock, tweens.WallClock, slow }));
            TweenClockInfo info = slow.SetPaused().GetInfo();
            Equal((tweens.SimulationClock, default), (info.Parent, tweens.WallClock.GetInfo().Parent));
            Equal((true, 0.5, 0.25, 0.125), (info.IsPaused, info.Scale, info.MaxStep, info.LastStep));
            tweens.SetPaused();
            TweenStats stats = tweens.GetStats();
            True(stats is { LastWrites: 1, LastEvents: 1, LastBoundaries: > 0, IsPaused: true });
        }

        public void TheDumpKeepsNamesAsText()
        {
            X.To(1, 1).SetName("\"tür\"\n");
            string dump = tweens.Dump().TrimEnd();
            True(dump.StartsWith("{") && dump.EndsWith("}") && dump.Contains("\\\"tür\\\"\\n"), dump);
        }

        public void ListingMakesNoGarbage()
        {
            Timeline timeline = tweens.CreateTimeline().Append(X.To(1, 1).SetName("door"));
            var clocks = new List<TweenClock>();
            Equal(0, WarmAllocations(() =>
            {
                tweens.GetClocks(clocks);
                tweens.GetRoots(found);
                timeline.GetChildren(found);
                X.GetTweens(found);
                tweens.Find(found, body, name: "door");
                True(found[0].GetTarget() == found[0].GetOwner() && found[0].TryCast(out Tween<float> _));
            }));
        }
    }
}
