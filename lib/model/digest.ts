export type ChannelSettings = Record<string, never>;
export type DigestSchedule = Record<string, never>;
export interface OutboxRecord {
  id: string;
}
export type DigestBookmark = Record<string, never>;
