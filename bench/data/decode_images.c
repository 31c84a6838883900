/* Prints a checksum of what stb_image makes of each file named. */
#include <stb/stb_image.h>
#include <stdio.h>

static void report(const char *how, void *pixels, int width, int height, int pixel_size)
{
    if (!pixels) {
        printf(" %s: %s", how, stbi_failure_reason());
        return;
    }
    unsigned hash = 0;
    for (int i = 0; i < width * height * pixel_size; i++)
        hash = hash * 31 + ((unsigned char *)pixels)[i];
    printf(" %s: %dx%d %08x", how, width, height, hash);
    stbi_image_free(pixels);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        int width = 0, height = 0, own = 0;
        const int channels = 1 + i % 4;
        printf("%s", stbi_info(argv[i], &width, &height, &own) ? "image" : "other");
        stbi_set_flip_vertically_on_load(i % 3 == 0);
        void *pixels = stbi_load(argv[i], &width, &height, &own, 0);
        report("own", pixels, width, height, own);
        pixels = stbi_load_16(argv[i], &width, &height, &own, channels);
        report("deep", pixels, width, height, 2 * channels);
        printf("\n");
    }
    return 0;
}
