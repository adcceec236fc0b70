using System;
using System.Linq;
using System.Numerics;

namespace LibTween.Tests
{
    /// <summary>Chains and timelines.</summary>
    internal sealed class SequenceTests : Fixture
    {
        public void AChainPlaysItsStepsInTurn()
        {
            var turned = new Quaternion(0, 1, 0, 0);
            Chain chain = tweens.CreateFor(body)
                .MoveTo(body, new Vector3(4, 0, 0), 1)
                .Parallel().ScaleTo(body, new Vector3(3), 2)
                .Interval(1)
                .Call(() => Hear(body.LocalScale.X))
                .RotateTo(body, turned, 1)
                .OnFinished(Hear);
            tweens.Update(0.5);
            Equal((2f, 1.5f), (body.LocalPosition.X, body.LocalScale.Y));
            tweens.Update(2.4);
            Heard("");
            tweens.Update(1.1);
            Heard("3 Completed");
            Equal((turned, false), (body.LocalRotation, chain.IsRunning));
        }

        public void TransEaseWithAndDelayShapeTheLastStep()
        {
            tweens.Create()
                .To(body, Body.XProperty, 8, 1).EaseWith(EaseMode.In).Trans(EaseFamily.Cubic).Delay(1)
                .Value(8f, 0f, 1, body, static (b, x) => b.X = x)
                .Append(X.To(4, 1)).Trans(EaseFamily.Quad).EaseWith(EaseMode.Out);
            After(1.5, 1);
            After(1, 4);
            After(1, 3);
            Throws<InvalidOperationException>(() => tweens.Create().Delay(1));
        }

        public void HalfAnEaseKeepsTheStepsOtherHalf()
        {
            tweens.Create().Append(X.To(8, 1).SetEase(Ease.InCubic)).EaseWith(EaseMode.Out);
            After(0.5, 7);
        }

        public void AChildOfAnEndedTimelineDoesNotPlayAlone()
        {
            Timeline timeline = tweens.CreateTimeline();
            Chain chain = tweens.Create();
            tweens.Update(1);
            timeline.Append(X.To(1, 1)).Join(X.To(2, 1)).Insert(0, X.To(3, 1));
            chain.Append(X.To(4, 1));
            After(1, 0);
        }

        public void AChainLoopsPausesAndDies()
        {
            Chain chain = tweens.Create().Value(0f, 10f, 1, x => body.X = x).Call(() => Hear("lap"))
                .SetLoops(Tween.Forever).SetSpeedScale(2).OnFinished(Hear);
            After(1.25, 5);
            chain.SetPaused();
            After(1, 5);
            chain.Kill();
            Heard("lap lap Killed");
        }

        public void ARefusedStepDoesNotPlayAlone()
        {
            Chain chain = tweens.Create().Interval(1);
            tweens.Update(0.5);
            Refused(TweenError.Started, () => chain.To(body, Body.XProperty, 1, 1));
            After(1, 0);
        }

        public void PositionsAndLabelsPlaceChildren()
        {
            Tween Note(string name) => tweens.Interval(1).On(TweenEvents.Begin, _ => Hear(name));
            Timeline timeline = tweens.CreateTimeline()
                .Append(Note("a")).Join(Note("b")).AppendInterval(1).Append(Note("d"))
                .Insert("<-=0.5", Note("c")).Insert("late+=1", Note("f")).Insert(4, Note("e")).AddLabel("late", 4.5);
            Equal((4.5, 6.5), (timeline.GetLabelTime("late"), timeline.GetInfo().Duration));
            Equal<Tween>(timeline, timeline.GetChildren().Last().GetInfo().Parent);
            Equal(13, timeline.Stretch(13).GetInfo().Duration);
            tweens.Update(3);
            Heard("a b c");
            tweens.Update(10);
            Heard("d e f");
        }

        public void AnOpenEndedTimelineEndsInALoop()
        {
            Timeline idle = tweens.CreateOpenEndedTimeline()
                .Append(X.To(4, 1)).Append(X.To(8, 1).SetLoops(Tween.Forever));
            After(100.5, 6);
            True(idle.IsRunning);
        }

        public void GroupsNest()
        {
            tweens.CreateTimeline()
                .BeginGroup(parallel: true).Append(tweens.Interval(2)).Append(X.To(1, 1)).EndGroup()
                .Append(X.To(3, 1));
            After(1, 1);
            After(1.5, 2);
            Refused(TweenError.Unbalanced, () => tweens.CreateTimeline().EndGroup());
        }

        public void OnlyAnInsertedCallRunsOnTheWayBack()
        {
            tweens.CreateTimeline().AppendInterval(1).AppendCall(() => Hear("appended")).AppendInterval(1)
                .InsertCall(1.5, () => Hear("inserted")).SetLoops(2, LoopStyle.Yoyo);
            tweens.Update(4);
            Heard("appended inserted inserted");
        }

        public void ACutsceneHoldsAndSkips()
        {
            Timeline scene = tweens.CreateTimeline().Append(X.To(1, 1)).Append(tweens.Hold()).Append(X.To(2, 1))
                .Append(tweens.Call(() => Hear("sound")).SetSkippable()).AppendCall(() => Hear("item"));
            After(5, 1);
            scene.SetPaused(false);
            After(0.5, 1.5);
            scene.Complete();
            Heard("item");
        }

        public void AStaggerSpacesItsChildren()
        {
            var cards = new float[3];
            Tween[] deals = Enumerable.Range(0, 3).Select(i => (Tween)tweens.Target(cards, i).To(4, 1)).ToArray();
            tweens.Stagger(deals.Append(default).ToArray(), 0.5, StaggerFrom.End, total: true);
            tweens.Update(0.75);
            Equal((1f, 2f, 3f), (cards[0], cards[1], cards[2]));
        }

        public void AnErrorAtTheFirstMoveIsReported()
        {
            tweens.CreateTimeline().Insert("nowhere", tweens.Interval(1));
            X.To(2, 1);
            After(0.5, 1);
            Equal(TweenError.UnknownLabel, Reported<TweenException>().Error);
        }
    }
}
