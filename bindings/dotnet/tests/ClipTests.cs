using System;
using System.Linq;
using System.Numerics;

namespace LibTween.Tests
{
    internal sealed class ClipTests : Fixture
    {
        public const string Text = @"{
            ""version"": 1,
            ""slots"": [{""name"": ""x"", ""type"": ""number""}, {""name"": ""größe"", ""type"": ""vec2""}],
            ""parameters"": {""goal"": 4, ""size"": [2, 4]},
            ""steps"": [
                {""slot"": ""x"", ""from"": 0, ""to"": ""goal"", ""duration"": 1, ""ease"": ""linear""},
                {""label"": ""there""}, {""signal"": ""ding""},
                {""slot"": ""größe"", ""to"": ""size"", ""duration"": 1, ""ease"": ""linear""},
                {""signal"": ""dong""}
            ]
        }";

        private readonly TweenClip clip = TweenClip.Parse(Text);
        private readonly Vector2[] sizes = new Vector2[1];

        private TweenTarget<Vector2> Size => tweens.Target(sizes, 0);

        public void AClipDescribesItself()
        {
            Equal("x 1 größe 2", string.Join(" ", clip.Slots.Select(slot => $"{slot.Name} {slot.Components}")));
            Equal("2 4", string.Join(" ", clip.Parameters.Single(parameter => parameter.Name == "size").Default));
            Equal((("there", 1.0), 2.0, 2.0), (clip.Labels.Single(), clip.Duration, clip.TotalDuration));
            Equal("ding dong", string.Join(" ", clip.Signals));
        }

        public void TargetsInOrderPlayWithTheDefaults()
        {
            tweens.Play(clip, X, Size).OnSignal("dong", () => Hear(sizes[0].Y)).OnFinished(Hear)
                .On(TweenEvents.Signal, happened => Hear(happened.IsSignal("ding")));
            clip.Dispose();
            After(0.5, 2);
            After(1.5, 4);
            Heard("True 4 False Completed");
            Throws<ObjectDisposedException>(() => tweens.Play(clip));
            True(tweens.Owners.Find(body) == null && tweens.Owners.Find(sizes) == null);
        }

        public void BindingsNameTargetsAndParametersForEachInstance()
        {
            var (other, bindings) = (new Body(), new ClipBindings());
            tweens.Play(clip, bindings.Bind("x", X).Set("goal", 10));
            tweens.Play(clip, bindings.Bind("größe", Size).Bind("x", XOf(other)).Set("size", new Vector2(8, 6)));
            After(1.5, 10);
            Equal((10f, new Vector2(4, 3)), (other.X, sizes[0]));
        }

        public void TheFirstTargetOwnsTheInstanceAndTheOthersGoSilent()
        {
            var (first, second) = (new Body(), new Body());
            tweens.Play(clip, XOf(first), Size).OnFinished(Hear);
            tweens.Play(clip, new ClipBindings().Bind("größe", Size).Bind("x", XOf(second))).OnFinished(Hear);
            tweens.Update(0.25);
            first.Alive = second.Alive = false;
            tweens.Update(2);
            Heard("OwnerGone Completed");
            Equal((1f, 1f, 4f), (first.X, second.X, sizes[0].Y));
        }

        public void AnInstanceReplacesNestsAndRollsBack()
        {
            X.To(9, 9).OnFinished(Hear);
            tweens.CreateTimeline().AppendInterval(1).Append(tweens.Play(clip, X, replace: true))
                .OnSignal("ding", () => Hear("ding"));
            After(1.5, 2);
            using TweenSnapshot snapshot = tweens.CreateSnapshot();
            After(9, 4);
            snapshot.Restore();
            After(0.25, 3);
            After(9, 4);
            Heard("Replaced ding ding");
        }

        public void MistakesAreNamedAndHoldNothing()
        {
            void Says<TError>(string words, Action action) where TError : Exception =>
                True(Throws<TError>(action).Message.Contains(words), $"The message lacks {words}.");
            Says<TweenException>("line 7", () => TweenClip.Parse(Text.Replace("label", "lable")));
            ClipBindings WithX() => new ClipBindings().Bind("x", X);
            Says<ArgumentException>("x, größe", () => tweens.Play(clip, WithX().Bind("y", X)));
            Says<ArgumentException>("goal", () => tweens.Play(clip, WithX().Set("gaol", 1)));
            Says<TweenException>("size", () => tweens.Play(clip, WithX().Set("size", 1)));
            Says<TweenException>("größe", () => tweens.Play(clip, X, X));
            Says<ArgumentException>("too many", () => tweens.Play(clip, X, Size, X));
            Throws<TweenException>(() => TweenClip.Parse(""));
            True(tweens.Owners.Find(body) == null && tweens.GetStats().Animations == 0);
        }

        public void ATimelineBecomesAClip()
        {
            var model = new Body();
            Timeline timeline = tweens.CreateTimeline().Append(XOf(model).By(4, 1)).Append(tweens.Signal("done"));
            Throws<TweenException>(() => TweenClip.From(timeline));
            using TweenClip made = TweenClip.From(timeline, ("x", XOf(model)));
            timeline.Kill();
            body.X = 1;
            tweens.Play(made, X).OnSignal("done", () => Hear(body.X));
            After(1, 5);
            Heard("5");
            True(model.X == 0 && tweens.Owners.Find(model) == null);
        }

        public void ANewVersionTakesOverAtThePlayhead()
        {
            tweens.Play(clip, X).OnSignal("ding", () => Hear("ding"));
            After(0.25, 1);
            using TweenClip edited = TweenClip.Parse(Text.Replace(@"""goal"": 4", @"""goal"": 8"));
            tweens.Reload(clip, edited);
            After(0.25, 4);
            After(9, 8);
            Heard("ding");
        }

        public void PlayingMakesNoGarbage()
        {
            var bindings = new ClipBindings();
            Equal(0, WarmAllocations(() =>
            {
                tweens.Play(clip, X, Size).OnSignal("ding", body, static b => b.X++);
                tweens.Play(clip, bindings.Clear().Bind("x", X).Set("goal", 2f).Set("size", Vector2.One));
                tweens.Update(2);
            }));
        }
    }
}
