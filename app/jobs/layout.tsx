export { StaffMessages as default } from "@/components/shell/messages";
