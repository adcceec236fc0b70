namespace LibTween.Tests
{
    /// <summary>A kept timeline as a menu: playing it towards an end, and tweening its playhead.</summary>
    internal sealed class PlayheadTests : Fixture
    {
        private readonly Timeline menu;

        public PlayheadTests() => menu = tweens.CreateTimeline().Append(X.FromTo(2, 6, 1)).AddLabel("open")
            .AppendInterval(1).SetKeep().SetPaused();

        public void ItHeadsForAnEndWhicheverWayItWasGoing()
        {
            menu.OnFinished(Hear).PlayForward().PlayForward();
            After(0.75, 5);
            menu.PlayBackward().PlayBackward();
            After(0.25, 4);
            After(9, 2);
            menu.PlayBackward();
            After(9, 2);
            Heard("Rewound");
            menu.PlayForward().PlayBackward();
            After(0.25, 2);
            Heard("Rewound");
            Refused(TweenError.NotRoot, () => menu.GetChildren()[0].PlayForward());
        }

        public void FirstValuesAreAppliedToAWhole()
        {
            var other = new Body();
            menu.ApplyFirstValues();
            tweens.Create().Interval(1).Append(XOf(other).From(3, 1)).ApplyFirstValues();
            Equal((2f, 3f), (body.X, other.X));
        }

        public void ThePlayheadIsEasedAndFiresEventsOnTheWay()
        {
            menu.InsertCall(0.5, () => Hear("half")).TweenPlayhead().To(menu.GetLabelTime("open"), 2)
                .SetEase(Ease.InQuad);
            After(1, 3);
            True(menu.TweenPlayhead().IsAnimating);
            Heard("");
            After(9, 6);
            Heard("half");
            Equal(TweenState.Paused, menu.GetInfo().State);
        }

        public void ATweenOfThePlayheadEndsWithItsRoot()
        {
            menu.TweenPlayhead().To(1, 1).OnFinished(Hear);
            After(0.25, 3);
            menu.Kill();
            After(0.25, 3);
            Heard("OwnerGone");
            True(!menu.PlayForward().TweenPlayhead().IsAnimating && !default(Tween).TweenPlayhead().IsAnimating);
            Refused(TweenError.Gone, () => menu.TweenPlayhead().To(1, 1));
        }

        public void AMenuMakesNoGarbage() => Equal(0, WarmAllocations(() =>
        {
            menu.TweenPlayhead().To(1, 0).SetEase(EaseCurve.Text("spring(0.4, 0.2)"));
            tweens.Update(9);
            True(body.X == 6);
            menu.PlayBackward();
            tweens.Update(9);
            True(body.X == 2);
        }));
    }
}
