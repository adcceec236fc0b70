using System;
using System.Numerics;

namespace LibTween.Tests
{
    internal sealed class TrackTests : Fixture
    {
        private static readonly TrackKey<float>[] Keys =
        {
            new(1, 2), new(2, 6), new(3, 14, Ease.InCubic), new(4, 0, "step-end"),
            new(5, 1, inTangent: 2, outTangent: 0), new(6, 3), new(7, 7),
        };

        public void EachLegHasItsOwnShape()
        {
            X.Track(Keys).OnFinished(Hear);
            After(0.25, 2);
            After(1, 3);
            After(1, 6.125);
            After(1, 14);
            // The two legs beside the key with tangents are t squared and a smooth step.
            After(1, 0.0625);
            After(1, 1.3125);
            After(1, 4);
            After(1, 7);
            Heard("Completed");
        }

        public void KeysAndTangentsHaveTheTargetsType()
        {
            var (points, counts) = (new Vector3[1], new long[1]);
            tweens.Target(points, 0).Track(new TrackKey<Vector3>[]
            {
                new(0, Vector3.Zero, default, new Vector3(1, 0, 6)),
                new(1, new Vector3(1, 1, 3), new(1, 2, 0), default),
            });
            tweens.Target(counts, 0).Track(new TrackKey<long>[] { new(0, 0, 0, 0), new(1, 1L << 40, 1L << 41, 0) });
            tweens.Update(0.5);
            Equal((new Vector3(0.5f, 0.25f, 2.25f), 1L << 38), (points[0], counts[0]));
        }

        public void BadKeysAreRefusedAndHoldNothing()
        {
            Throws<TweenException>(() => X.Track(default));
            Refused(TweenError.Range, () => X.Track(new TrackKey<float>[] { new(1, 0), new(0, 1) }));
            Refused(TweenError.Syntax, () => X.Track(new TrackKey<float>[] { new(0, 0), new(1, 1, "wöbbly") }));
            Throws<ArgumentException>(() => X.Track(new TrackKey<float>[] { new(0, 0), new(1, 1, "a\0") }));
            True(tweens.Owners.Find(body) == null);
        }

        public void ATrackMakesNoGarbage() => Equal(0, WarmAllocations(() =>
        {
            Keys[2] = new TrackKey<float>(3, 14, Ease.InCubic);
            X.Track(Keys);
            tweens.Update(9);
        }));
    }
}
