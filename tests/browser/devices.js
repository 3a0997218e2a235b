const touch = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

export const DEVICES = {
  phone: touch(390, 664),
  narrow: touch(320, 568),
  sideways: touch(664, 340),
  tablet: touch(768, 954),
  laptop: { viewport: { width: 1280, height: 720 } },
};
