using System;
using System.Linq;
using System.Reflection;
using TMPro;
using UnityEngine;
using UnityEngine.UI;

namespace LibTween.Tests
{
    internal sealed class ShortcutTests : UnityFixture
    {
        /// <summary>TweenName moves `name`, TweenNameX its x, and TweenAlpha `alpha` or else `color.a`.</summary>
        public void EachShortcutMovesThePropertyOfItsNameAlone()
        {
            MethodInfo[] shortcuts = typeof(Tweens).Assembly.GetExportedTypes().SelectMany(type => type.GetMethods())
                .Where(method => method.Name.StartsWith("Tween") && method.GetParameters().Length == 2).ToArray();
            True(shortcuts.Length >= 35);
            foreach (MethodInfo shortcut in shortcuts)
            {
                Type type = shortcut.GetParameters()[0].ParameterType;
                if (type.IsAbstract) type = typeof(TextMeshProUGUI);
                object subject = Activator.CreateInstance(type), untouched = Activator.CreateInstance(type);
                object target = shortcut.Invoke(null, new[] { subject, Tweens.Late });
                Type valueType = target.GetType().GenericTypeArguments[0];
                // Every component is a half, which also makes a unit quaternion.
                object end = valueType == typeof(float) ? 0.5f : valueType == typeof(int) ? 5
                    : Activator.CreateInstance(valueType, valueType.GetFields().Select(_ => (object)0.5f).ToArray());
                target.GetType().GetMethod("To").Invoke(target, new[] { end, 1.0 });
                Tweens.Late.Update(1);

                string name = char.ToLowerInvariant(shortcut.Name[5]) + shortcut.Name.Substring(6);
                if (type.GetProperty(name) is PropertyInfo whole)
                {
                    whole.SetValue(untouched, end);
                }
                else if (name == "uniformScale")
                {
                    ((Transform)untouched).localScale = new Vector3(0.5f, 0.5f, 0.5f);
                }
                else
                {
                    string stem = name == "alpha" ? "color" : name.TrimEnd('X', 'Y', 'Z');
                    PropertyInfo outer = type.GetProperty(stem);
                    object value = Read(outer, untouched);
                    foreach (char axis in name == "alpha" ? "a" : name.Substring(stem.Length).ToLowerInvariant())
                    {
                        value.GetType().GetField(axis.ToString()).SetValue(value, 0.5f);
                    }
                    outer.SetValue(untouched, value);
                }
                foreach (PropertyInfo property in type.GetProperties().Where(each => each.PropertyType.IsValueType))
                {
                    True(Read(property, untouched).Equals(Read(property, subject)), $"{shortcut}: {property}");
                }
            }
        }

        public void ShaderPropertiesAreApart()
        {
            var material = new Material();
            material.TweenFloat(1).To(2, 1);
            material.TweenFloat(2).To(4, 1);
            material.TweenColor(4).To(new Color(1, 0, 0, 1), 1);
            material.TweenVector(1).To(new Vector4(0, 0, 0, 6), 1);
            Frame(0.5f);
            Equal((1f, 2f, 3f), (material.GetFloat(1), material.GetFloat(2), material.GetVector(1).w));
            Near(0.5, material.GetColor(4).r);
            True(material.TweenFloat(2).IsAnimating && !material.TweenFloat(3).IsAnimating);
        }

        public void ChainsMoveTransformsInLocalSpace()
        {
            var turned = new Quaternion(0, 1, 0, 0);
            GiveParent(transform);
            Tweens.Main.CreateFor(transform)
                .MoveTo(transform, Vector3.one, 1).RotateTo(transform, turned, 1).ScaleTo(transform, Vector3.zero, 1);
            Frame(3);
            Equal((Vector3.one, turned), (transform.localPosition, transform.localRotation));
            Equal(Vector3.zero, transform.localScale);
        }

        public void OffsetsOnClampedAndDerivedPropertiesLeaveNothing()
        {
            var (group, image) = (new CanvasGroup { alpha = 0.9f }, new Image { fillAmount = 0.1f });
            GiveParent(transform);
            var (place, angles) = (transform.position, transform.eulerAngles);
            group.TweenAlpha().Punch(1, 1);
            image.TweenFillAmount().Shake(1, 1);
            transform.TweenPosition().Shake(Vector3.one, 1);
            transform.TweenEulerAngles().Shake(new Vector3(120, 30, 30), 1);
            Play(1.1f);
            Equal((0.9f, 0.1f), (group.alpha, image.fillAmount));
            Near(place, transform.position, 1e-3);
            Near(angles, transform.eulerAngles, 1e-2);
        }

        public void ATypewriterCountsCharactersAndNotTags()
        {
            var label = new TextMeshProUGUI { text = "<b>Hello</b> you!" };
            label.Typewrite(1);
            Equal(0, label.maxVisibleCharacters);
            Frame(0.5f);
            Equal(5, label.maxVisibleCharacters);
            label.text = "A longer line, then.";
            label.Typewrite(0.25);
            Frame(0.25f);
            Frame(1);
            Equal(20, label.maxVisibleCharacters);
        }

        public void ErasingStartsFromTheTextsLength()
        {
            var label = new TextMeshProUGUI { text = "12345678" };
            label.TweenMaxVisibleCharacters().To(0, 1);
            Frame(0.5f);
            Equal(4, label.maxVisibleCharacters);
        }

        /// <summary>Mono's PropertyInfo.GetValue needs a JIT for a virtual property.</summary>
        private static object Read(PropertyInfo property, object subject) => property.GetMethod.Invoke(subject, null);
    }
}
