using System;
using UnityEngine;

namespace LibTween.Tests
{
    /// <summary>Unity reports a rotation with its pitch within 90 degrees, whatever angles it was given.</summary>
    internal sealed class EulerTests : UnityFixture
    {
        private TweenTarget<Vector3> Angles => transform.TweenLocalEulerAngles(tweens);

        public void TheStandInReportsWhatUnityDoes()
        {
            transform.eulerAngles = new Vector3(110, 0, 0);
            Near(new Vector3(70, 180, 180), transform.eulerAngles, 1e-3);
            transform.eulerAngles = new Vector3(90, 0, 30);
            Near(new Vector3(90, 330, 0), transform.eulerAngles, 1e-3);
        }

        public void OffsetsAddUpPastThePole()
        {
            foreach (var (step, yaw, roll) in new[] { (50, 0, 0), (-50, 180, 0), (45, 0, 90), (90, 30, 170) })
            {
                transform.localEulerAngles = new Vector3(0, yaw, roll);
                for (int turn = 1; turn <= 9; turn++)
                {
                    Angles.By(new Vector3(step, 0, 0), 1);
                    tweens.Update(1);
                    Faces(step * turn, yaw, roll);
                }
            }
        }

        public void ATweenTakesTheWayThatTheGamesNumbersSuggest()
        {
            foreach (var (start, end) in new (Vector3, Vector3)[]
            {
                (new(110, 0, 0), new(0, 0, 0)), (new(-110, 0, 0), new(0, 0, 0)), (new(110, 180, 0), new(0, 180, 0)),
                (new(150, 40, 90), new(10, 40, 90)), (new(170, 0, 0), new(100, 0, 0)), (new(90, 0, 30), new(0, 0, 30)),
                (new(-90, 20, 30), new(0, 20, 30)), (new(0, 0, 170), new(0, 0, 0)), (new(0, 180, 170), new(0, 180, 0)),
                (new(0, 0, 0), new(170, 0, 0)), (new(0, 0, 0), new(0, 170, 170)), (new(20, 170, 0), new(0, 0, 0)),
            })
            {
                foreach (bool isFrom in new[] { false, true })
                {
                    Transform lid = new GameObject().transform;
                    lid.eulerAngles = start;
                    _ = isFrom ? lid.TweenEulerAngles(tweens).From(end, 1) : lid.TweenEulerAngles(tweens).To(end, 1);
                    tweens.Update(0.5);
                    Faces((start.x + end.x) / 2, (start.y + end.y) / 2, (start.z + end.z) / 2, lid);
                }
            }
        }

        public void AnOffsetClosesALidThatTheSceneLeftOpen()
        {
            transform.localEulerAngles = new Vector3(110, 180, 0);
            Angles.By(new Vector3(-110, 0, 0), 1);
            tweens.Update(1);
            Faces(0, 180, 0);
        }

        public void StepsOfATimelineGoOnFromOneAnother()
        {
            Timeline lid = tweens.CreateTimeline().Append(Angles.To(new Vector3(130, 10, 100), 1))
                .Append(Angles.By(new Vector3(20, 0, 0), 1)).Append(Angles.To(new Vector3(50, 10, 100), 1));
            tweens.Update(2.5);
            Faces(100, 10, 100);
            lid.Seek(1.5);
            Faces(140, 10, 100);
        }

        public void WhatTheGameAssignsIsNotOverruled()
        {
            Angles.To(new Vector3(150, 0, 0), 1);
            tweens.Update(1);
            transform.localEulerAngles = new Vector3(10, 20, 0);
            Angles.By(new Vector3(10, 0, 0), 1);
            tweens.Update(1);
            Faces(20, 20, 0);
        }

        public void AnUnwrappedSpinCanBeRepeated()
        {
            for (int i = 0; i < 2; i++)
            {
                Angles.To(new Vector3(480, 0, 0), 1).SetAngleMode(AngleMode.Unwrapped);
                tweens.Update(0.5);
                Faces(i == 0 ? 240 : 300, 0, 0);
                tweens.Update(0.5);
            }
        }

        public void AShakeAcrossThePoleComesHome()
        {
            foreach (float pitch in new[] { 0, 85, 90, 110 })
            {
                transform.localEulerAngles = new Vector3(pitch, 30, 0);
                Angles.Shake(new Vector3(20, 20, 20), 1, seed: 3);
                for (int i = 0; i < 64; i++) tweens.Update(1.0 / 64);
                Faces(pitch, 30, 0);
            }
        }

        public void TheRollTurnsAloneAtAnyPitch()
        {
            foreach (var (pitch, yaw) in new[] { (0, 180), (90, 0), (-90, 0), (90, 45), (89, 45), (110, 0) })
            {
                transform.localEulerAngles = new Vector3(pitch, yaw, 30);
                transform.TweenLocalEulerAnglesZ(tweens).By(80, 1);
                for (int i = 0; i < 32; i++) tweens.Update(1.0 / 32);
                Faces(pitch, yaw, 110);
            }
            transform.localEulerAngles = new Vector3(90, 0, 30);
            transform.TweenLocalEulerAnglesZ(tweens).To(50, 1);
            tweens.Update(1);
            Faces(90, 0, 50);
        }

        public void AGamesOwnPropertyIsFoundToBeARotation()
        {
            TweenTarget<Vector3> Own() => tweens.Target(transform, new TweenProperty<Transform, Vector3>(
                static t => t.eulerAngles, static (t, v) => t.eulerAngles = v, ValueKind.Degrees));
            transform.eulerAngles = new Vector3(110, 0, 0);
            Own().To(Vector3.zero, 1);
            tweens.Update(0.5);
            Faces(55, 0, 0);
            tweens.Update(0.5);
            TweenTarget<Vector3> wheel = Own();
            for (int i = 0; i < 3; i++) wheel.By(new Vector3(50, 0, 0), 1).Complete();
            Faces(150, 0, 0);
        }

        public void ThreeSeparateAnglesAreLeftAsTheyAre()
        {
            var dials = new TweenProperty<Transform, Vector3>(
                static t => t.localScale, static (t, v) => t.localScale = v, ValueKind.Degrees);
            transform.localScale = new Vector3(70, 170, 170);
            tweens.Target(transform, dials).To(Vector3.zero, 1);
            tweens.Update(0.5);
            Near(new Vector3(35, 85, 85), transform.localScale);
        }

        /// <summary>Compares rotations, by the difference of their quaternions.</summary>
        private void Faces(float pitch, float yaw, float roll, Transform subject = null)
        {
            subject ??= transform;
            var (wanted, got) = (Quaternion.Euler(new Vector3(pitch, yaw, roll)).Numbers, subject.rotation.Numbers);
            Vector3 angles = subject.eulerAngles;
            True(Math.Min((wanted - got).Length(), (wanted + got).Length()) < 1e-4,
                $"Expected {(pitch, yaw, roll)}, not {(angles.x, angles.y, angles.z)}.");
        }
    }
}
