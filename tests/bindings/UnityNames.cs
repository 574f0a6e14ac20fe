// The names that the Unity sample uses, and Godot's Json, with no behaviour. Compiled in one assembly with the
// package, they show that none of its names clashes with an engine's.

using System;

namespace UnityEngine
{
    public class Object { public static void Destroy(Object it) { } }
    public class MonoBehaviour : Object { }
    public class Renderer { public Material material; }
    public class Material { public Color color; }
    public class Transform { public Vector3 position; }
    public class TextAreaAttribute : Attribute { }
    public struct Color { }
    public struct Vector3 { public float z; public Vector3(float x, float y, float z) { this.z = z; } }
    public enum KeyCode { Space }
    public enum PrimitiveType { Cube }
    public static class Application { public static string persistentDataPath; }
    public static class ColorUtility { public static bool TryParseHtmlString(string text, out Color color) => throw null; }
    public static class Debug { public static void Log(object message) { } }
    public static class Input { public static bool GetKeyDown(KeyCode key) => throw null; }
    public static class Json { public static string Stringify(object value) => throw null; }
    public static class Time { public static float time; }

    public class GameObject : Object
    {
        public Transform transform;
        public static GameObject CreatePrimitive(PrimitiveType type) => throw null;
        public T GetComponent<T>() => throw null;
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json) => throw null;
        public static string ToJson(object value) => throw null;
    }
}

namespace Studio
{
    using Match3Engine;
    using UnityEngine;

    public static class Script { public static string Write() => Json.Stringify(Move.Tap(0, 0)); }
}
